"""From the ring's battles to its figures."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from taller.ring import Resultados

_Z = 1.96


class Cuenta(NamedTuple):
    """One bot against one rival, or against all with `rival` empty. The fields are the CSV's."""

    bot: str
    rival: str
    partidas: int
    victorias: int
    derrotas: int
    nulas: int


def intervalo(aciertos: int, total: int) -> tuple[float, float]:
    """Wilson's, at 95%. Unlike the usual ±, it holds near 0 and 1 and with few battles."""
    centro = aciertos + _Z**2 / 2
    margen = _Z * math.sqrt(aciertos * (total - aciertos) / total + _Z**2 / 4)
    return max(0.0, (centro - margen) / (total + _Z**2)), (centro + margen) / (total + _Z**2)


def por_parejas(resultados: Resultados) -> list[Cuenta]:
    """Two mirrored rows for each pair."""
    cuentas = []
    for (uno, otro), partidas in resultados.partidas.items():
        ganadores = [partida.ganador for partida in partidas]
        for bot, rival in ((uno.nombre, otro.nombre), (otro.nombre, uno.nombre)):
            cuentas.append(
                Cuenta(bot, rival, len(partidas), *map(ganadores.count, (bot, rival, None)))
            )
    return cuentas


def clasificacion(cuentas: Sequence[Cuenta]) -> list[tuple[int, Cuenta]]:
    """By wins, since all play as many. Equals share a place."""
    totales = [
        Cuenta(bot, "", *map(sum, zip(*(c[2:] for c in cuentas if c.bot == bot), strict=True)))
        for bot in dict.fromkeys(cuenta.bot for cuenta in cuentas)
    ]
    totales.sort(key=lambda total: -total.victorias)
    return [(1 + sum(o.victorias > total.victorias for o in totales), total) for total in totales]
