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
from nucleo.mensajes.torneos import EventoTorneo
from torneos import sondeo
from torneos.presentacion import Retrato
from torneos.reglas.arbitro import en_antesala
from torneos.reglas.cuadro import Cuadro, Estado, Plaza
from torneos.reglas.presencia import Disponibilidad
from torneos.reglas.situacion import Situacion, cruce_actual, situacion_de


@dataclass(slots=True)
class Avisado:
    """What this session was last told."""

    clave: tuple[object, ...] = ()


class Aviso(NamedTuple):
    conexion: int
    clave: tuple[object, ...]  # It is sent if this differs from the last one's.
    evento: EventoTorneo


class Oyente(NamedTuple):
    conexion: int
    torneo: int
    jugador: int


def oyentes(nodo_id: int, cerrados_desde: datetime) -> list[Oyente]:
    """This node's players, each with the tournament that they last joined, unless they left it.

    Whoever has a `fin` on its way is left for later, so that it comes first.
    """
    ultimas = {fila[0]: fila for fila in sondeo.plazas(nodo_id, cerrados_desde)}
    return [Oyente(*fila[:3]) for fila in ultimas.values() if fila[3] != Plaza.RETIRADO]


def redactar(
    retrato: Retrato,
    oyentes: list[Oyente],
    disponibles: Mapping[int, Disponibilidad],
    ahora: datetime,
) -> list[Aviso]:
    avisos, cuadro, marcha = [], retrato.cuadro, retrato.marcha(ahora)
    for conexion, _, jugador in oyentes:
        if jugador in cuadro.jugadores and _puede_oir(cuadro, jugador, disponibles, ahora):
            lugar = retrato.lugar(jugador, disponibles[jugador], ahora)
            # Others' results, which move a player's place, are news only once it has finished.
            clave = (
                *(marcha["id_torneo"], cuadro.estado, cuadro.ronda, marcha["segundos"] is None),
                *(lugar["mensaje"], lugar["puntos"], len(cuadro.cruces_de[jugador])),
                cuadro.estado.cerrado and (lugar["puesto"], marcha["podio"]),
            )
            avisos.append(Aviso(conexion, clave, {"evento": "torneo", **marcha, **lugar}))
    return avisos


def entregar(nodo: NodoLocal, aviso: Aviso) -> None:
    jugador = nodo.parte(Sesiones).buscar(aviso.conexion)
    if jugador is None or jugador.conexion != aviso.conexion:
        return
    if (avisado := jugador.notas(Avisado)).clave != aviso.clave:
        avisado.clave = aviso.clave
        nodo.enviar(Direccion(nodo.id, aviso.conexion), aviso.evento)


def _puede_oir(
    cuadro: Cuadro, jugador: int, disponibles: Mapping[int, Disponibilidad], ahora: datetime
) -> bool:
    """Nobody is interrupted in a battle, except to be called to another that is held up."""
    suya, cruce = disponibles[jugador], cruce_actual(cuadro, jugador)
    situacion = situacion_de(cuadro, jugador)
    if suya is Disponibilidad.RECIBIENDO or situacion is Situacion.JUGANDO:
        return False
    if cruce and situacion is Situacion.POR_JUGAR and cuadro.estado is Estado.EN_CURSO:
        falta_uno = not all(disponibles[id].presente for id in cruce.jugadores)
        return falta_uno or en_antesala(cuadro, cruce, ahora)
    return suya is not Disponibilidad.OCUPADO
