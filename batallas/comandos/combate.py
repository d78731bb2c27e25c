"""Orders for the battle itself. They go to its mailbox, on whichever node it runs."""

from functools import partial

from batallas.partida import envio
from entrenadores import recibos, vigencia
from nodos.conexion import ConexionDeJugador
from nucleo import protocolo
from nucleo.comandos import comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import (
    ATAQUE,
    CAMBIAR,
    ELEGIR,
    PASAR,
    RENDIRSE,
    AccionElegida,
    DeBatalla,
)
from nucleo.mensajes.firma import Firma, M

GRUPO = "Batalla"


@comando(
    "ataque <movimiento>",
    responde=ATAQUE,
    ayuda="Ataca con un movimiento, por su nombre o su número.",
    grupo=GRUPO,
    ejemplo="ataque ascuas",
    completa=("movimiento",),
    resto=True,
    accion=True,
)
async def ataque(jugador: ConexionDeJugador, movimiento: str) -> AccionElegida:
    return await _ordenar(jugador, ATAQUE, movimiento)


@comando(
    "cambiar <pokemon>",
    responde=CAMBIAR,
    ayuda="Saca al campo a otro Pokémon de tu equipo. Gasta el turno, y va antes que los ataques.",
    grupo=GRUPO,
    ejemplo="cambiar pikachu",
    completa=("companero",),
    resto=True,
    accion=True,
)
async def cambiar(jugador: ConexionDeJugador, pokemon: str) -> AccionElegida:
    return await _ordenar(jugador, CAMBIAR, pokemon)


@comando(
    "elegir <a,b,c>",
    responde=ELEGIR,
    ayuda="En la variante espejo, elige tres de los seis, por su número o su especie. El primero "
    "sale al campo.",
    grupo=GRUPO,
    ejemplo="elegir 1,4,6",
    completa=("prestados",),
    resto=True,
    accion=True,
)
async def elegir(jugador: ConexionDeJugador, equipo: str) -> AccionElegida:
    return await _ordenar(jugador, ELEGIR, equipo)


@comando("pasar", responde=PASAR, ayuda="No hace nada en este turno.", grupo=GRUPO, accion=True)
async def pasar(jugador: ConexionDeJugador) -> AccionElegida:
    return await _ordenar(jugador, PASAR)


@comando("rendirse", responde=RENDIRSE, ayuda="Da la batalla por perdida.", grupo=GRUPO)
async def rendirse(jugador: ConexionDeJugador) -> DeBatalla:
    return await _ordenar(jugador, RENDIRSE)


async def _ordenar(jugador: ConexionDeJugador, firma: Firma[M], argumento: str = "") -> M:
    try:
        respuesta = await envio.ordenar(jugador, firma.nombre, argumento)
    except ErrorDeJuego as error:
        if error.codigo != "sin_batalla":
            raise
        respuesta = protocolo.fallo(error)
    id, unica = jugador.entrenador_id, jugador.peticion.unica
    # The battle keeps the key of what it did. The receipt of a refusal is kept here, off its path.
    if unica and respuesta["ok"] is False and respuesta["error"] != "base_no_disponible":
        negativa = partial(recibos.datos_de, respuesta)

        def rechazar() -> protocolo.Respuesta:
            vigencia.exigir(jugador.acceso)
            return recibos.una_vez(id, unica, negativa)

        respuesta = await jugador.nodo.base.escribir(rechazar, de=[id])
    datos: M = recibos.datos_de(respuesta)
    return datos
