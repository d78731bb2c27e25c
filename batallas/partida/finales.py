"""The `fin` event, and making sure that a player who missed it still gets it."""

from collections.abc import Sequence

import orjson

from batallas import consultas
from batallas.models import Participacion
from nucleo import sql
from nucleo.comandos import Datos


def enlace(batalla_id: int) -> str:
    return f"/batallas/{batalla_id}/"


def evento(batalla_id: int, final: Datos, sucesos: list[Datos], recompensa: Datos) -> Datos:
    return {
        "evento": "fin",
        "id_batalla": batalla_id,
        "sucesos": sucesos,
        **final,
        "recompensa": recompensa,
        "enlace": enlace(batalla_id),
    }


def pendiente(entrenador_id: int) -> Datos | None:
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
    sucesos: list[Datos] = []
    if resultado.ganador:
        cronica = consultas.cronica(batalla_id)
        final = cronica["fin"]
        if resultado.motivo == "victoria":
            sucesos = cronica["turnos"][-1]["sucesos"]
    else:  # Not replayed: it may be void because replaying it crashes.
        final = final_nulo((batalla.jugador1, batalla.jugador2), resultado.turnos, resultado.nodo)
    # An ending stored by an earlier release has no `sin_premio`.
    recompensa = {"sin_premio": None, **orjson.loads(propia.recompensa)}
    return evento(batalla_id, final, sucesos, recompensa)


def final_nulo(jugadores: Sequence[str], turnos: int, nodo: str) -> Datos:
    return {
        "jugadores": list(jugadores),
        "ganador": None,
        "motivo": "nula",
        "turnos": turnos,
        "sobrevivientes": [],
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
