"""Standings: points, then the rivals' points, then the battles between those still tied."""

from itertools import groupby
from typing import NamedTuple

from torneos.reglas.cuadro import Cuadro, Estado, Motivo, Plaza, Sistema

PUESTOS_DEL_PODIO = 3


class Fila(NamedTuple):
    puesto: int
    jugador: int
    puntos: int
    desempate: int  # The sum of their rivals' points.
    victorias: int  # A bye is a point, and not a win.
    derrotas: int
    podio: bool


def clasificar(cuadro: Cuadro) -> list[Fila]:
    """In order of place: the stored ones, once it has finished."""
    lugares = {id: jugador.lugar for id, jugador in cuadro.jugadores.items() if jugador.lugar}
    if len(lugares) < len(cuadro.jugadores):
        return calcular(cuadro)
    orden = sorted(lugares, key=lambda id: (lugares[id].puesto, cuadro.jugadores[id].siembra))
    return [
        Fila(puesto, id, cuadro.puntos[id], desempate, *_balance(cuadro, id), podio)
        for id in orden
        for puesto, desempate, podio in [lugares[id]]
    ]


def calcular(cuadro: Cuadro) -> list[Fila]:
    """The seed breaks the last tie, and those who were removed come last.

    Only a tournament that finishes with no champion has a shared place, the second.
    """
    puntos, terminado = cuadro.puntos, cuadro.estado is Estado.TERMINADO
    desempates = {id: sum(puntos[r] for r in cuadro.rivales_de(id)) for id in cuadro.jugadores}
    comparten = _sin_campeon(cuadro) if terminado else []

    def merito(id: int) -> tuple[bool, int, bool, bool, int]:
        sin_jugar = terminado and not cuadro.jugo(id)
        return _expulsado(cuadro, id), -puntos[id], cuadro.eliminado(id), sin_jugar, -desempates[id]

    puestos = dict.fromkeys(comparten, 2)
    resto = sorted((id for id in cuadro.jugadores if id not in puestos), key=merito)
    orden = [id for _, iguales in groupby(resto, merito) for id in _entre_ellos(cuadro, {*iguales})]
    siguiente = 1 if not comparten else max(2, len(comparten)) + 1
    puestos |= {id: puesto for puesto, id in enumerate(orden, siguiente)}
    if terminado and not comparten and orden and _se_fue(cuadro, orden[0]):
        puestos = _sin_el_lider(cuadro, orden)
    hay_podio = terminado and any(puntos.values()) and len(comparten) <= PUESTOS_DEL_PODIO

    def sube(id: int) -> bool:
        return puestos[id] <= PUESTOS_DEL_PODIO and cuadro.jugo(id) and not _expulsado(cuadro, id)

    return [
        Fila(puesto, id, puntos[id], desempates[id], *_balance(cuadro, id), hay_podio and sube(id))
        for id, puesto in puestos.items()
    ]


def _sin_campeon(cuadro: Cuadro) -> list[int]:
    """Those who got furthest in a knockout that nobody won, by seed. Empty if someone did."""
    if cuadro.sistema is not Sistema.ELIMINATORIA or not cuadro.cruces:
        return []
    ultimos = [id for cruce in cuadro.ultima_ronda for id in cruce.jugadores]
    vivos = [id for id in ultimos if not cuadro.eliminado(id)]
    if len(vivos) == 1 and vivos[0] in cuadro.activos:
        return []
    cima = ultimos if len(cuadro.ultima_ronda) == 1 or not vivos else vivos
    # If all of those were removed, the next in line has won nothing either.
    otros = [id for id in cuadro.jugadores if not _expulsado(cuadro, id)]
    mejor = max((cuadro.puntos[id] for id in otros), default=0)
    cima = [id for id in cima if id in otros] or [id for id in otros if cuadro.puntos[id] == mejor]
    return sorted(cima or ultimos, key=lambda id: cuadro.jugadores[id].siembra)


def _se_fue(cuadro: Cuadro, id: int) -> bool:
    """With something left to play. Whoever played to the end need not wait for the others."""
    if id in cuadro.activos:
        return False
    ultimo = next(reversed(cuadro.cruces_de[id]), None)
    if ultimo is None or ultimo.falto(id) or _expulsado(cuadro, id):
        return True
    if ultimo.motivo is Motivo.AUSENCIA and ultimo.ganador != id:  # They left a frozen battle.
        return True
    return ultimo.desde < cuadro.hasta if cuadro.hasta else ultimo.ronda != cuadro.rondas


def _sin_el_lider(cuadro: Cuadro, orden: list[int]) -> dict[int, int]:
    """The places when the leader has left. Only someone with as many points wins instead."""
    iguales = (id for id in orden if cuadro.puntos[id] == cuadro.puntos[orden[0]])
    campeon = [id for id in iguales if cuadro.jugo(id) and not _se_fue(cuadro, id)][:1]
    resto = enumerate((id for id in orden if id not in campeon), len(campeon) + 1)
    return dict.fromkeys(campeon, 1) | {id: max(2, puesto) for puesto, id in resto}


def _expulsado(cuadro: Cuadro, id: int) -> bool:
    return cuadro.jugadores[id].plaza is Plaza.EXPULSADO


def _entre_ellos(cuadro: Cuadro, empatados: set[int]) -> list[int]:
    def saldo(id: int) -> int:
        directos = (c for c in cuadro.cruces_de[id] if c.rival_de(id) in empatados and c.ganador)
        return sum(1 if cruce.ganador == id else -1 for cruce in directos)

    return sorted(empatados, key=lambda id: (-saldo(id), cuadro.jugadores[id].siembra))


def _balance(cuadro: Cuadro, id: int) -> tuple[int, int]:
    decididos = [c for c in cuadro.cruces_de[id] if c.ganador and c.motivo is not Motivo.DESCANSO]
    victorias = sum(cruce.ganador == id for cruce in decididos)
    return victorias, len(decididos) - victorias
