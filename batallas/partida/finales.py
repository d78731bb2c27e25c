"""The `fin` event, and making sure that a player who missed it still gets it."""

from collections.abc import Sequence

import orjson

from batallas import consultas, sentencias
from batallas.models import Participacion
from batallas.variantes import CLASICA
from nucleo.mensajes.batalla import EventoFin, FinalEnNodo, Recompensa
from nucleo.mensajes.sucesos import DatosDeSuceso


def enlace(batalla_id: int) -> str:
    return f"/batallas/{batalla_id}/"


def evento(
    batalla_id: int,
    proposito: str,
    final: FinalEnNodo,
    sucesos: list[DatosDeSuceso],
    recompensa: Recompensa,
) -> EventoFin:
    return {
        "evento": "fin",
        "id_batalla": batalla_id,
        "proposito": proposito,
        "sucesos": sucesos,
        **final,
        "recompensa": recompensa,
        "enlace": enlace(batalla_id),
    }


def pendiente(entrenador_id: int) -> EventoFin | None:
    """The `fin` that this trainer's client has not acknowledged, rebuilt from the database."""
    batalla_id = sentencias.fin_pendiente(entrenador_id)
    if batalla_id is None:
        return None
    propia = Participacion.objects.select_related("batalla__resultado").get(
        entrenador_id=entrenador_id, batalla_id=batalla_id
    )
    batalla, resultado = propia.batalla, propia.batalla.resultado
    sucesos: list[DatosDeSuceso] = []
    # A void battle is not replayed: it may be void because replaying it crashes.
    jugadores = batalla.jugador1, batalla.jugador2
    final = final_nulo(jugadores, resultado.turnos, resultado.nodo, batalla.variante)
    if resultado.ganador:
        cronica = consultas.cronica(batalla_id)
        final = cronica["fin"] or final
        if resultado.motivo == "victoria":
            sucesos = cronica["turnos"][-1]["sucesos"]
    # An ending stored by an earlier release has no `sin_premio`.
    recompensa: Recompensa = orjson.loads(propia.recompensa)
    recompensa.setdefault("sin_premio", None)
    return evento(batalla_id, batalla.proposito, final, sucesos, recompensa)


def final_nulo(
    jugadores: Sequence[str], turnos: int, nodo: str, variante: str = CLASICA.nombre
) -> FinalEnNodo:
    return {
        "jugadores": list(jugadores),
        "ganador": None,
        "motivo": "nula",
        "turnos": turnos,
        "sobrevivientes": [],
        "variante": variante,
        "nodo": nodo,
    }
