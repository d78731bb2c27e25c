from batallas import consultas
from batallas.partida import actas, arranque, espectadores, finales
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.mirar import (
    BATALLAS,
    ESPECTAR,
    HISTORIAL,
    REPETICION,
    Batallas,
    Espectando,
    Historial,
    Repeticion,
)
from nucleo.mensajes.paginas import Paginado
from nucleo.nombres import citar, numero
from nucleo.paginas import Pagina

GRUPO = "Mirar"


@comando(
    "batallas",
    responde=BATALLAS,
    ayuda="Lista las batallas en curso.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def batallas(jugador: ConexionDeJugador) -> Batallas:
    return {"batallas": consultas.en_curso()}


@comando(
    "espectar <id>",
    responde=ESPECTAR,
    ayuda="Sigue una batalla en curso, turno a turno. Para dejarla: cancelar",
    grupo=GRUPO,
    ejemplo="espectar 7",
    completa=("batalla",),
)
def espectar(jugador: ConexionDeJugador, id: str) -> Espectando:
    if actas.ubicar(jugador.entrenador_id):
        raise arranque.en_batalla()
    return espectadores.mirar(jugador.nodo, jugador.entrenador_id, id_de_batalla(id, "batallas"))


@comando(
    "historial [pagina=1]",
    responde=HISTORIAL,
    ayuda="Lista tus batallas terminadas.",
    grupo=GRUPO,
    lectura=True,
)
def historial(jugador: ConexionDeJugador, *, pagina: str | None = None) -> Historial:
    propias = consultas.participaciones(jugador.entrenador_id)
    cuenta: Paginado = {"total": propias.count()}
    if pagina is not None:
        pedida = Pagina.pedida(pagina, cuenta["total"])
        propias, cuenta = propias[pedida.tramo], pedida.datos()
    return {"batallas": [consultas.linea_de_historial(propia) for propia in propias], **cuenta}


@comando(
    "repeticion <id>",
    responde=REPETICION,
    ayuda="Repite una batalla tal como se jugó, y da su enlace para verla en el navegador.",
    grupo=GRUPO,
    ejemplo="repeticion 7",
    completa=("repeticion",),
    lectura=True,
    publico=True,
)
def repeticion(jugador: ConexionDeJugador, id: str) -> Repeticion:
    batalla_id = id_de_batalla(id, "historial")
    return {**consultas.cronica(batalla_id), "enlace": finales.enlace(batalla_id)}


def id_de_batalla(texto: str, donde: str) -> int:
    id = numero(texto)
    if id is None:
        raise ErrorDeJuego(
            "argumentos_invalidos", f"{citar(texto)} no es el número de una batalla. Mira: {donde}"
        )
    return id
