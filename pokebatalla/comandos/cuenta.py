from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from aulas.clasificacion import escalera, grupo_pedido
from batallas import balance, clasificacion, variantes
from batallas.encuentros import rivales
from batallas.partida import actas
from batallas.variantes import CLASICA
from entrenadores import cuentas, inventario, monedero, recibos, vigencia
from entrenadores.cola import CLAVES
from entrenadores.cuentas import Entrada
from entrenadores.reglas import ELO_INICIAL
from nodos import cluster
from nodos.conexion import ConexionDeJugador
from nodos.sesiones import Sesiones
from nucleo import protocolo
from nucleo.comandos import comando, con_sus_comillas
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.cuenta import (
    CAMBIAR_CLAVE,
    CLASIFICACION,
    CONECTAR,
    DESCONECTAR,
    PERFIL,
    REANUDAR,
    SALIR,
    Bienvenida,
    Clasificacion,
    ClaveCambiada,
    Despedida,
    Perfil,
)
from nucleo.mensajes.firma import Vacio
from nucleo.nombres import citar, plegar
from sobres import tienda

_T = TypeVar("_T")
GRUPO = "Cuenta"


@comando(
    "conectar <usuario> <clave>",
    responde=CONECTAR,
    ayuda="Inicia sesión. Si el usuario no existe, lo registra con esa clave.",
    grupo=GRUPO,
    ejemplo="conectar ana 1234",
    completa=("", "clave"),
    secreto=True,
    publico=True,
)
async def conectar(jugador: ConexionDeJugador, usuario: str, clave: str) -> Bienvenida:
    async def intentar() -> Bienvenida:
        comprobar = partial(_comprobar, jugador, usuario, clave)
        credencial = await _en_su_turno(jugador, usuario, comprobar)
        entrar = partial(_entrar, credencial)
        return await jugador.nodo.parte(Sesiones).entrar(
            jugador, entrar, partial(_bienvenida, jugador)
        )

    with suppress(cuentas.CredencialCaducada):  # Someone registered the name first.
        return await intentar()
    return await intentar()


@comando(
    "registrarse <usuario> <clave> [codigo]",
    responde=CONECTAR,
    ayuda="Crea una cuenta e inicia sesión. Con el código de un grupo, la crea en él.",
    grupo=GRUPO,
    ejemplo="registrarse ana 1234 K7MP2XQD",
    completa=("", "clave", ""),
    secreto=True,
    publico=True,
)
async def registrarse(
    jugador: ConexionDeJugador, usuario: str, clave: str, codigo: str = ""
) -> Bienvenida:
    unica = jugador.peticion.unica

    def comprobar() -> cuentas.Credencial:
        # After a lost reply the account exists, and its receipt says that this request made it.
        cuenta = cuentas.por_su_nombre(plegar(usuario))
        if cuenta and not (unica and recibos.buscar(cuenta.pk, f"alta:{unica}")):
            raise ErrorDeJuego(
                "usuario_ocupado",
                f"Ya hay una cuenta {citar(usuario)}. Elige otro nombre o, si es la tuya, entra "
                "con: conectar <usuario> <clave>",
                409,
            )
        return cuentas.comprobar(usuario, clave, jugador.direccion_ip, codigo, canal=jugador.canal)

    def crear(credencial: cuentas.Credencial) -> Entrada:
        entrada = _entrar(credencial)
        if unica:
            recibos.guardar(entrada.entrenador.pk, f"alta:{unica}", protocolo.exito({}))
        return replace(entrada, nueva=True)

    async def intentar() -> Bienvenida:
        credencial = await _en_su_turno(jugador, usuario, comprobar)
        return await jugador.nodo.parte(Sesiones).entrar(
            jugador, partial(crear, credencial), partial(_bienvenida, jugador)
        )

    with suppress(cuentas.CredencialCaducada):
        return await intentar()
    return await intentar()


@comando(
    "reanudar <token>",
    responde=REANUDAR,
    ayuda="Retoma una sesión con su token. La consola lo hace sola si se corta la conexión.",
    grupo=GRUPO,
    completa=("clave",),
    secreto=True,
    publico=True,
)
async def reanudar(jugador: ConexionDeJugador, token: str) -> Bienvenida:
    abrir = partial(cuentas.reanudar, token, jugador.canal)
    return await jugador.nodo.parte(Sesiones).entrar(jugador, abrir, partial(_bienvenida, jugador))


@comando(
    "desconectar",
    responde=DESCONECTAR,
    ayuda="Cierra tu sesión. En una batalla, tienes 15 segundos para volver.",
    grupo=GRUPO,
)
async def desconectar(jugador: ConexionDeJugador) -> Despedida:
    usuario = jugador.usuario
    await jugador.nodo.parte(Sesiones).salir(jugador)
    return {"usuario": usuario}


@comando("salir", responde=SALIR, ayuda="Cierra tu sesión y la consola.", grupo=GRUPO, publico=True)
async def salir(jugador: ConexionDeJugador) -> Vacio:
    if jugador.entrenador_id:
        await jugador.nodo.parte(Sesiones).salir(jugador)
    jugador.se_va = True
    return {}


@comando(
    "cambiar_clave <actual> <nueva>",
    responde=CAMBIAR_CLAVE,
    ayuda="Cambia tu clave. Cierra tus sesiones en el navegador.",
    grupo=GRUPO,
    completa=("clave", "clave"),
    secreto=True,
)
async def cambiar_clave(jugador: ConexionDeJugador, actual: str, nueva: str) -> ClaveCambiada:
    base, id, unica = jugador.nodo.base, jugador.entrenador_id, jugador.peticion.unica
    if unica and await base.leer(partial(recibos.buscar, id, unica)) is not None:
        # If the commit's answer was lost, so was the new token. The new password earns another.
        if await base.leer(partial(cuentas.titular, jugador.token)) is None:
            vigente = await base.cifrar(partial(_comprobar, jugador, jugador.usuario, nueva))
            entrada = await base.escribir(
                partial(cuentas.entrar, vigente, de_consola=True), de=[id]
            )
            jugador.token = entrada.token
        return {"token": jugador.token}
    sigue_dentro = partial(vigencia.exigir, jugador.acceso)
    await base.consultar(sigue_dentro)
    comprobar = partial(_comprobar, jugador, jugador.usuario, actual)
    credencial = await _en_su_turno(jugador, jugador.usuario, comprobar)
    cifrada = await _en_su_turno(jugador, jugador.usuario, partial(cuentas.cifrar, nueva))

    def cambiar() -> str:
        sigue_dentro()
        if unica:  # Without the token, which is never stored.
            recibos.guardar(id, unica, protocolo.exito({}))
        return cuentas.cambiar_clave(credencial, cifrada).token

    jugador.token = await base.escribir(cambiar, de=[id])
    return {"token": jugador.token}


@comando(
    "perfil",
    responde=PERFIL,
    ayuda="Muestra tu Elo, tus monedas, tus sobres y un resumen de tu inventario.",
    grupo=GRUPO,
    lectura=True,
)
def perfil(jugador: ConexionDeJugador) -> Perfil:
    id = jugador.entrenador_id
    jugadas = clasificacion.de(id)
    clasica = jugadas.pop(CLASICA.nombre, None)
    return {
        "usuario": jugador.usuario,
        "elo": clasica["elo"] if clasica else ELO_INICIAL,
        "monedas": monedero.saldo(id),
        "victorias": clasica["victorias"] if clasica else 0,
        "derrotas": clasica["derrotas"] if clasica else 0,
        "sobres_pendientes": tienda.pendientes(id),
        "inventario": inventario.resumen(id),
        "variantes": list(jugadas.values()),
        "practicas": balance.practicas(id),
    }


@comando(
    "clasificacion [pagina=1] [variante=clasica] [grupo=]",
    responde=CLASIFICACION,
    ayuda="Muestra la clasificación por Elo, y tu puesto. La de tu clase, con grupo=mio.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def ver_clasificacion(
    jugador: ConexionDeJugador, *, pagina: str = "1", variante: str = "clasica", grupo: str = ""
) -> Clasificacion:
    variante = variantes.leer(variante).nombre
    elegido = grupo_pedido(grupo, jugador.entrenador_id) if grupo else None
    return escalera(variante, elegido).pagina(pagina, jugador.entrenador_id, jugador.usuario)


async def _en_su_turno(jugador: ConexionDeJugador, usuario: str, cifrar: Callable[[], _T]) -> _T:
    async with CLAVES.turno_en_el_bucle(usuario, jugador.direccion_ip):
        return await jugador.nodo.base.cifrar(cifrar)


def _comprobar(jugador: ConexionDeJugador, usuario: str, clave: str) -> cuentas.Credencial:
    entera = con_sus_comillas(jugador.peticion.orden, clave)
    return cuentas.comprobar(
        usuario, clave, jugador.direccion_ip, con_comillas=entera, canal=jugador.canal
    )


def _entrar(credencial: cuentas.Credencial) -> Entrada:
    entrada = cuentas.entrar(credencial, de_consola=True)
    # A search outlives a server fault, for `reanudar`. Days later it would be an ambush.
    rivales.dejar_de_buscar(entrada.entrenador.pk)
    return entrada


def _bienvenida(jugador: ConexionDeJugador, entrada: Entrada) -> Bienvenida:
    entrenador = entrada.entrenador
    ubicacion = actas.ubicar(entrenador.pk)
    return {
        "usuario": entrenador.username,
        "nueva": entrada.nueva,
        "monedas": entrenador.monedas,
        "elo": clasificacion.elos(CLASICA.nombre, [entrenador.pk])[entrenador.pk],
        **tienda.ultimos(entrenador.pk),
        "token": entrada.token,
        "nodo": jugador.nodo.nombre,
        "nodos": [jugador.canal.url_de_nodo(miembro.url) for miembro in cluster.miembros()],
        "id_batalla": ubicacion.batalla if ubicacion else None,
    }
