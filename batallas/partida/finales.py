"""The `fin` event, and making sure that a player who missed it still gets it."""

from collections.abc import Sequence

import orjson

from batallas import consultas
from batallas.models import Participacion
from batallas.variantes import CLASICA
from nucleo.bd import sql
from nucleo.mensajes.batalla import EventoFin, FinalEnNodo, Recompensa
from nucleo.mensajes.sucesos import DatosDeSuceso


def enlace(batalla_id: int) -> str:
    return f"/batallas/{batalla_id}/"


def evento(
    batalla_id: int, final: FinalEnNodo, sucesos: list[DatosDeSuceso], recompensa: Recompensa
) -> EventoFin:
    return {
        "evento": "fin",
        "id_batalla": batalla_id,
        "sucesos": sucesos,
        **final,
        "recompensa": recompensa,
        "enlace": enlace(batalla_id),
    }


def pendiente(entrenador_id: int) -> EventoFin | None:
    """The `fin` that this trainer's client has not acknowledged, rebuilt from the database."""
    batalla_id = sql.valor(
        "SELECT batalla_id FROM batallas_finpendiente WHERE entrenador_id = %s", entrenador_id
    )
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
    return evento(batalla_id, final, sucesos, recompensa)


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


def acusar(vistos: Sequence[tuple[int, int]]) -> None:
    """Forget the endings that were received, each given as a trainer and a battle."""
    sql.ejecutar_varias(
        "DELETE FROM batallas_finpendiente WHERE entrenador_id = %s AND batalla_id = %s", vistos
    )


def con_fin_pendiente(nodo_id: int) -> list[tuple[int, int, int]]:
    """A node's connections that have not acknowledged a `fin`, with their trainer and battle."""
    filas = sql.filas(
        "SELECT p.conexion, p.entrenador_id, f.batalla_id FROM batallas_presencia p"
        " JOIN batallas_finpendiente f ON f.entrenador_id = p.entrenador_id WHERE p.nodo_id = %s",
        nodo_id,
    )
    return [(conexion, entrenador, batalla) for conexion, entrenador, batalla in filas]
