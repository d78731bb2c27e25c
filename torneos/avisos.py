"""The `torneo` event. Each node tells its own players whenever their situation reads differently.

Nothing is sent by whoever makes a change, so no event is lost with a node, and a player who signs
in again is told where they stand.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from nodos.local import NodoLocal
from nodos.presencias import Direccion
from nodos.sesiones import Sesiones
from nucleo import sql
from nucleo.mensajes.torneos import EventoTorneo
from torneos.presentacion import Retrato
from torneos.reglas.arbitro import Disponibilidad
from torneos.reglas.situacion import Situacion


@dataclass(slots=True)
class Avisado:
    """What this session was last told."""

    clave: tuple[object, ...] = ()


class Oyente(NamedTuple):
    conexion: int
    torneo: int
    jugador: int


def oyentes(nodo_id: int, cerrados_desde: datetime) -> list[Oyente]:
    """This node's players, each with the tournament that they last joined, unless they left it.

    Whoever has a `fin` on its way is left for later, so that it comes first.
    """
    filas = sql.filas(
        """SELECT p.conexion, i.torneo_id, i.id, i.plaza FROM torneos_torneo t
           JOIN torneos_inscrito i ON i.torneo_id = t.id
           JOIN batallas_presencia p ON p.entrenador_id = i.entrenador_id AND p.nodo_id = %s
           WHERE (t.cerrado IS NULL OR t.cerrado > %s) AND NOT EXISTS (
               SELECT 1 FROM batallas_finpendiente f WHERE f.entrenador_id = i.entrenador_id)
           ORDER BY i.fecha, i.id""",
        *(nodo_id, sql.guardable(cerrados_desde)),
    )
    ultimas = {fila[0]: fila for fila in filas}
    return [Oyente(*fila[:3]) for fila in ultimas.values() if fila[3] != Situacion.RETIRADO]


def redactar(
    retrato: Retrato,
    oyentes: list[Oyente],
    disponibles: Mapping[int, Disponibilidad],
    ahora: datetime,
) -> list[tuple[int, EventoTorneo]]:
    """By connection. Nobody is interrupted in a battle, except to be called to another."""
    eventos: list[tuple[int, EventoTorneo]] = []
    marcha = retrato.marcha(ahora)
    for conexion, _, jugador in oyentes:
        if jugador not in retrato.filas or jugador not in disponibles:
            continue
        disponible = disponibles[jugador]
        lugar = retrato.lugar(jugador, disponible)
        if lugar["situacion"] == Situacion.JUGANDO or disponible is Disponibilidad.RECIBIENDO:
            continue
        if disponible is not Disponibilidad.OCUPADO or lugar["situacion"] == Situacion.POR_JUGAR:
            eventos.append((conexion, {"evento": "torneo", **marcha, **lugar}))
    return eventos


def entregar(nodo: NodoLocal, conexion: int, evento: EventoTorneo) -> None:
    jugador = nodo.parte(Sesiones).buscar(conexion)
    if jugador is None or jugador.conexion != conexion:
        return
    clave = (
        *(evento["id_torneo"], evento["estado"], evento["ronda"], evento["mensaje"]),
        *(evento["puntos"], evento["segundos"] is None),
    )
    if (avisado := jugador.notas(Avisado)).clave != clave:
        avisado.clave = clave
        nodo.enviar(Direccion(nodo.id, conexion), evento)
