from contextlib import suppress
from functools import partial

from batallas.encuentros import rivales
from batallas.partida import actas
from entrenadores import clasificacion, cuentas, inventario, recibos
from entrenadores.cuentas import Entrada
from entrenadores.models import Entrenador
from nodos import cluster
from nodos.conexion import ConexionDeJugador
from nodos.sesiones import Sesiones
from nucleo import protocolo
from nucleo.comandos import Datos, comando
from nucleo.direcciones import alcanzable
from nucleo.paginas import Pagina
from sobres import tienda

GRUPO = "Cuenta"


@comando(
    "conectar <usuario> <clave>",
    ayuda="Inicia sesión. Si el usuario no existe, lo registra con esa clave.",
    grupo=GRUPO,
    ejemplo="conectar ana 1234",
    completa=("", "clave"),
    publico=True,
)
async def conectar(jugador: ConexionDeJugador, usuario: str, clave: str) -> Datos:
    async def intentar() -> Datos:
        comprobar = partial(cuentas.comprobar, usuario, clave, jugador.direccion_ip)
        credencial = await jugador.nodo.base.cifrar(comprobar)
        entrar = partial(_entrar, credencial)
        return await jugador.nodo.parte(Sesiones).entrar(
            jugador, entrar, partial(_bienvenida, jugador)
        )

    with suppress(cuentas.CredencialCaducada):  # Someone registered the name first.
        return await intentar()
    return await intentar()


@comando(
    "reanudar <token>",
    ayuda="Retoma una sesión con su token. La consola lo hace sola si se corta la conexión.",
    grupo=GRUPO,
    completa=("clave",),
    publico=True,
)
async def reanudar(jugador: ConexionDeJugador, token: str) -> Datos:
    abrir = partial(cuentas.reanudar, token)
    return await jugador.nodo.parte(Sesiones).entrar(jugador, abrir, partial(_bienvenida, jugador))


@comando(
    "desconectar",
    ayuda="Cierra tu sesión. En una batalla, tienes 15 segundos para volver.",
    grupo=GRUPO,
)
async def desconectar(jugador: ConexionDeJugador) -> Datos:
    usuario = jugador.usuario
    await jugador.nodo.parte(Sesiones).salir(jugador)
    return {"usuario": usuario}


@comando("salir", ayuda="Cierra tu sesión y la consola.", grupo=GRUPO, publico=True)
async def salir(jugador: ConexionDeJugador) -> Datos:
    if jugador.entrenador_id:
        await jugador.nodo.parte(Sesiones).salir(jugador)
    jugador.se_va = True
    return {}


@comando(
    "cambiar_clave <actual> <nueva>",
    ayuda="Cambia tu clave. Cierra tus sesiones en el navegador.",
    grupo=GRUPO,
    completa=("clave", "clave"),
)
async def cambiar_clave(jugador: ConexionDeJugador, actual: str, nueva: str) -> Datos:
    base, id, unica = jugador.nodo.base, jugador.entrenador_id, jugador.peticion.unica
    if unica and await base.leer(partial(recibos.buscar, id, unica)) is not None:
        return {"token": jugador.token}
    comprobar = partial(cuentas.comprobar, jugador.usuario, actual, jugador.direccion_ip)
    credencial = await base.cifrar(comprobar)
    cifrada = await base.cifrar(partial(cuentas.cifrar, nueva))

    def cambiar() -> str:
        if unica:  # Without the token, which is never stored.
            recibos.guardar(id, unica, protocolo.exito({}))
        return cuentas.cambiar_clave(credencial, cifrada).token

    jugador.token = await base.escribir(cambiar)
    return {"token": jugador.token}


@comando(
    "perfil",
    ayuda="Muestra tu Elo, tus monedas, tus sobres y un resumen de tu inventario.",
    grupo=GRUPO,
    lectura=True,
)
def perfil(jugador: ConexionDeJugador) -> Datos:
    id = jugador.entrenador_id
    return {
        "usuario": jugador.usuario,
        **Entrenador.objects.values("elo", "monedas", "victorias", "derrotas").get(pk=id),
        "sobres_pendientes": tienda.pendientes(id),
        "inventario": inventario.resumen(id),
    }


@comando(
    "clasificacion [pagina=1]",
    ayuda="Muestra la clasificación por Elo, y tu puesto.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def ver_clasificacion(jugador: ConexionDeJugador, *, pagina: str = "1") -> Datos:
    pedida = Pagina.pedida(pagina, clasificacion.total())
    filas = clasificacion.tramo(pedida)
    propia = next((fila for fila in filas if fila["usuario"] == jugador.usuario), None)
    if propia is None and jugador.entrenador_id:
        propia = clasificacion.fila_de(jugador.entrenador_id)
        filas.append(propia)
    return {"clasificacion": filas, "propia": propia, **pedida.datos()}


def _entrar(credencial: cuentas.Credencial) -> Entrada:
    entrada = cuentas.entrar(credencial, de_consola=True)
    # A search outlives a server fault, for `reanudar`. Days later it would be an ambush.
    rivales.dejar_de_buscar(entrada.entrenador.pk)
    return entrada


def _bienvenida(jugador: ConexionDeJugador, entrada: Entrada) -> Datos:
    entrenador = entrada.entrenador
    ubicacion = actas.ubicar(entrenador.pk)
    return {
        "usuario": entrenador.username,
        "nueva": entrada.nueva,
        "monedas": entrenador.monedas,
        "elo": entrenador.elo,
        "sobres_pendientes": tienda.pendientes(entrenador.pk),
        "token": entrada.token,
        "nodo": jugador.nodo.nombre,
        "nodos": [alcanzable(miembro.url, jugador.anfitrion) for miembro in cluster.miembros()],
        "id_batalla": ubicacion and ubicacion.batalla,
    }
