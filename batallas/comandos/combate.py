"""Orders for the battle itself. They go to its mailbox, on whichever node it runs."""

from functools import partial

from batallas.partida import envio
from entrenadores import recibos
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import Datos, comando
from nucleo.errores import ErrorDeJuego

GRUPO = "Batalla"


@comando(
    "ataque <movimiento>",
    ayuda="Ataca con un movimiento, por su nombre o su número.",
    grupo=GRUPO,
    ejemplo="ataque ascuas",
    completa=("movimiento",),
    resto=True,
)
async def ataque(jugador: ConexionDeJugador, movimiento: str) -> Datos:
    return await _ordenar(jugador, "ataque", movimiento)


@comando(
    "cambiar <pokemon>",
    ayuda="Saca al campo a otro Pokémon de tu equipo. Gasta el turno, y va antes que los ataques.",
    grupo=GRUPO,
    ejemplo="cambiar pikachu",
    completa=("companero",),
    resto=True,
)
async def cambiar(jugador: ConexionDeJugador, pokemon: str) -> Datos:
    return await _ordenar(jugador, "cambiar", pokemon)


@comando("pasar", ayuda="No hace nada en este turno.", grupo=GRUPO)
async def pasar(jugador: ConexionDeJugador) -> Datos:
    return await _ordenar(jugador, "pasar")


@comando("rendirse", ayuda="Da la batalla por perdida.", grupo=GRUPO)
async def rendirse(jugador: ConexionDeJugador) -> Datos:
    return await _ordenar(jugador, "rendirse")


async def _ordenar(jugador: ConexionDeJugador, nombre: str, argumento: str = "") -> Datos:
    respuesta = await envio.ordenar(jugador, nombre, argumento)
    if respuesta["ok"]:
        return dict(respuesta["datos"])
    # The battle keeps the receipt of what it did. That of a refusal is kept here, off its path.
    if (unica := jugador.peticion.unica) and respuesta["error"] != "base_no_disponible":
        guardar = partial(recibos.guardar, jugador.entrenador_id, unica, respuesta)
        await jugador.nodo.base.escribir(guardar)
    raise ErrorDeJuego(respuesta["error"], respuesta["mensaje"])
