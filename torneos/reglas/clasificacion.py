"""Standings: points, then the rivals' points, then the battles between those still tied."""

from itertools import groupby
from typing import NamedTuple

from torneos.reglas.cuadro import Cuadro, Motivo, Plaza


class Fila(NamedTuple):
    puesto: int
    jugador: int
    puntos: int
    desempate: int  # The sum of their rivals' points.
    victorias: int  # A bye is a point, and not a win.
    derrotas: int


def clasificar(cuadro: Cuadro) -> list[Fila]:
    """Every place is different: the seed breaks the last tie. Those who were removed come last."""
    puntos = cuadro.puntos
    desempates = {id: sum(puntos[r] for r in cuadro.rivales_de(id)) for id in cuadro.jugadores}

    def merito(id: int) -> tuple[bool, int, bool, int]:
        expulsado = cuadro.jugadores[id].plaza is Plaza.EXPULSADO
        return expulsado, -puntos[id], cuadro.eliminado(id), -desempates[id]

    orden: list[int] = []
    for _, empatados in groupby(sorted(cuadro.jugadores, key=merito), key=merito):
        orden += _entre_ellos(cuadro, set(empatados))
    return [
        Fila(puesto, id, puntos[id], desempates[id], *_balance(cuadro, id))
        for puesto, id in enumerate(orden, 1)
    ]


def podio(cuadro: Cuadro, filas: list[Fila]) -> list[Fila]:
    """Nobody stands on it if nothing was won."""
    if not any(fila.puntos for fila in filas):
        return []
    return [f for f in filas[:3] if cuadro.jugadores[f.jugador].plaza is not Plaza.EXPULSADO]


def _entre_ellos(cuadro: Cuadro, empatados: set[int]) -> list[int]:
    def saldo(id: int) -> int:
        directos = (c for c in cuadro.cruces_de[id] if c.rival_de(id) in empatados and c.ganador)
        return sum(1 if cruce.ganador == id else -1 for cruce in directos)

    return sorted(empatados, key=lambda id: (-saldo(id), cuadro.jugadores[id].siembra))


def _balance(cuadro: Cuadro, id: int) -> tuple[int, int]:
    decididos = [c for c in cuadro.cruces_de[id] if c.ganador and c.motivo is not Motivo.DESCANSO]
    victorias = sum(cruce.ganador == id for cruce in decididos)
    return victorias, len(decididos) - victorias
