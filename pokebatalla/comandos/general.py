from collections import Counter
from functools import partial

from batallas import sentencias
from batallas.encuentros import pendientes, rivales, salas
from batallas.partida import envio
from entrenadores import cuentas, equipos, intercambios, inventario, monedero, recibos, rotulos
from entrenadores.models.cuentas import usuario_valido
from nodos import cluster
from nodos.conexion import ConexionDeJugador
from nodos.models import Presencia
from nodos.novedades import Novedades
from nucleo import comandos
from nucleo.comandos import comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import BatallaEnCurso
from nucleo.mensajes.firma import Vacio
from nucleo.mensajes.general import (
    AYUDA,
    ESTADO,
    MAXIMO_DE_ROTULOS,
    NODOS,
    NOVEDADES,
    ROTULOS,
    Ayuda,
    DatosDeNodo,
    Nodos,
    Rotulos,
    SituacionEnBatalla,
    SituacionSinBatalla,
)
from nucleo.nombres import plegar
from sobres import tienda

GRUPO = "General"
# In the order in which a newcomer meets them. Other games' groups follow.
_GRUPOS = (
    "Cuenta",
    "Sobres",
    "Colección",
    "Equipos",
    "Rivales",
    "Salas",
    "Batalla",
    "Mirar",
    GRUPO,
)


@comando(
    "ayuda [orden]",
    responde=AYUDA,
    ayuda="Lista las órdenes, o explica una.",
    grupo=GRUPO,
    ejemplo="ayuda crear_equipo",
    completa=("orden",),
    resto=True,
    publico=True,
)
async def ayuda(jugador: ConexionDeJugador, orden: str = "") -> Ayuda:
    if orden:
        elegidas = comandos.familia(orden) or [comandos.buscar(orden)[0]]
    else:
        puestos = {grupo: puesto for puesto, grupo in enumerate(_GRUPOS)}
        elegidas = sorted(
            comandos.COMANDOS.values(), key=lambda c: puestos.get(c.grupo, len(puestos))
        )
    return {"ordenes": [elegida.describir() for elegida in elegidas]}


@comando(
    "estado",
    responde=ESTADO,
    ayuda="Muestra dónde estás: tu batalla, tu sala o tu equipo.",
    grupo=GRUPO,
)
async def estado(jugador: ConexionDeJugador) -> SituacionSinBatalla | SituacionEnBatalla:
    datos = await jugador.nodo.base.leer(partial(_situacion, jugador.entrenador_id))
    if datos["situacion"] != "batalla":
        return datos
    try:
        respuesta = await envio.ordenar(jugador, "estado")
    except ErrorDeJuego as error:
        if error.codigo != "sin_batalla":
            raise
        return await estado(jugador)  # It ended meanwhile.
    batalla: BatallaEnCurso = recibos.datos_de(respuesta)
    completa: SituacionEnBatalla = {**datos, **batalla}
    return completa


@comando(
    "novedades [token]",
    responde=NOVEDADES,
    ayuda="Pide un aviso cada vez que cambie algo tuyo, el catálogo o la tienda. La consola lo "
    "pide sola.",
    grupo=GRUPO,
    completa=("clave",),
    secreto=True,
    publico=True,
)
async def novedades(jugador: ConexionDeJugador, token: str = "") -> Vacio:
    """With a token it takes no session, so a page can listen while its trainer plays elsewhere."""
    id = jugador.entrenador_id
    if token:
        if (titular := await jugador.nodo.base.leer(partial(cuentas.titular, token))) is None:
            raise ErrorDeJuego(
                "token_invalido", "Ese token ya no vale. Entra de nuevo: conectar <usuario> <clave>"
            )
        id = titular.pk
    elif not id:
        raise ErrorDeJuego("sin_sesion", "Primero inicia sesión: conectar <usuario> <clave>")
    await jugador.nodo.parte(Novedades).escuchar(jugador, id, token)
    return {}


@comando(
    "nodos",
    responde=NODOS,
    ayuda="Muestra cada nodo del servidor, con sus jugadores y sus batallas.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def nodos(jugador: ConexionDeJugador) -> Nodos:
    jugadores = Counter(Presencia.objects.values_list("nodo_id", flat=True))
    lista: list[DatosDeNodo] = []
    for miembro in cluster.miembros():
        batallas = sorted(sentencias.batallas_de(miembro.id))
        lista.append(
            {
                "nombre": miembro.nombre,
                "url": jugador.canal.url_de_nodo(miembro.url),
                "jugadores": jugadores[miembro.id],
                "batallas": len(batallas),
                "ids_batalla": batallas,
            }
        )
    return {"nodos": lista, "conectado_a": jugador.nodo.nombre}


@comando(
    "rotulos [usuarios]",
    responde=ROTULOS,
    ayuda="Dice cómo se escriben, con sus tildes, los nombres de esos usuarios, de tus equipos y "
    "del catálogo. La consola lo pide sola.",
    grupo=GRUPO,
    ejemplo="rotulos tono,begona",
    resto=True,
    lectura=True,
    publico=True,
)
def ver_rotulos(jugador: ConexionDeJugador, usuarios: str = "") -> Rotulos:
    pedidos = plegar(usuarios).replace(",", " ").split()
    if len(pedidos) > MAXIMO_DE_ROTULOS:
        raise ErrorDeJuego(
            "argumentos_invalidos", f"Pide como mucho {MAXIMO_DE_ROTULOS} usuarios cada vez."
        )
    return {
        "usuarios": rotulos.de_usuarios(filter(usuario_valido, [*pedidos, jugador.usuario])),
        "equipos": rotulos.de_equipos(jugador.entrenador_id),
        "especies": rotulos.del_catalogo("especies"),
        "movimientos": rotulos.del_catalogo("movimientos"),
        "sobres": rotulos.del_catalogo("sobres"),
    }


def _situacion(id: int) -> SituacionSinBatalla:
    ((usuario, _, situacion),) = sentencias.situaciones(id)
    plantilla, sala = equipos.cargado(id), salas.de(id)
    retos = rivales.retos_de(id)
    return {
        "situacion": situacion,
        "usuario": usuario,
        "monedas": monedero.saldo(id),
        "sobres": tienda.cuantos(id),
        "pokemon": inventario.cuantos(id),
        "equipos": equipos.nombres(id),
        "equipo": plantilla.datos(cargado=True) if plantilla else None,
        "sala": sala.datos() if sala else None,
        "retos": list(retos),
        "variante_de_retos": retos,
        "reto": pendientes.reto_de(id),
        "busqueda": pendientes.busqueda_de(id) if situacion == "buscando" else None,
        "intercambios": intercambios.por_responder(id),
    }
