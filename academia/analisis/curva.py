"""The first side's chance of winning, in each position of a battle."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from academia.analisis.ensayos import Ensayos, Final
from academia.analisis.mesa import Estilo
from batallas.motor.estado import Fase, Posicion

TRABAJO = 7_000
MUNDOS = 20
MAXIMO_DE_POSICIONES = 50  # A longer battle has that many estimated, with straight lines between.
# Fitted by logistic regression to 360 `espejo` battles among the three bots.
PESO_DE_LA_NOTA = 1.0
PESO_DEL_MARGEN = 0.5
_DUDA = 0.02  # No position that is still open is certain.
_D, _A = Estilo.DIRECTO, Estilo.ASTUTO
ESTILOS = ((_A, _A), (_D, _A), (_A, _D), (_D, _D))


def trazar(ensayos: Ensayos, estados: Sequence[Posicion]) -> list[float]:
    """It knows both teams, so the two sides' chances add up to 1."""
    abiertas = [n for n, e in enumerate(estados) if not e.desenlace and e.fase is not Fase.EQUIPO]
    paso = math.ceil(len(abiertas) / MAXIMO_DE_POSICIONES) or 1
    medidas = sorted({*abiertas[::paso], *abiertas[-1:]})
    curva = [_sin_ensayar(estado) for estado in estados]
    for n, finales in zip(medidas, ensayar(ensayos, [estados[n] for n in medidas]), strict=True):
        curva[n] = _probabilidad(finales)
    for desde, hasta in pairwise(medidas):
        for n in range(desde + 1, hasta):
            curva[n] = curva[desde] + (curva[hasta] - curva[desde]) * (n - desde) / (hasta - desde)
    return curva


def ensayar(ensayos: Ensayos, estados: Sequence[Posicion]) -> list[list[Final]]:
    """All meet the same dice, so the curve does not move where the position has not."""
    tope = ensayos.gastado + TRABAJO
    series = [ensayos.mundos(estado, "curva", ESTILOS) for estado in estados]
    finales: list[list[Final]] = [[] for _ in estados]
    for _ in range(MUNDOS // len(ESTILOS)):
        for serie, suyos in zip(series, finales, strict=True):
            suyos += [ensayos.jugar(next(serie), 0) for _ in ESTILOS]
        if ensayos.gastado > tope:
            break
    return finales


def rasgos(finales: Sequence[Final]) -> tuple[float, float]:
    """The log-odds of the mean mark, and the mean margin."""
    nota = (sum(final.nota for final in finales) + 0.5) / (len(finales) + 1)
    return math.log(nota / (1 - nota)), fmean(final.margen for final in finales)


def _probabilidad(finales: Sequence[Final]) -> float:
    nota, margen = rasgos(finales)
    probabilidad = 1 / (1 + math.exp(-PESO_DE_LA_NOTA * nota - PESO_DEL_MARGEN * margen))
    return min(1 - _DUDA, max(_DUDA, probabilidad))


def _sin_ensayar(estado: Posicion) -> float:
    ganador = estado.desenlace and estado.desenlace.ganador
    return 0.5 if ganador is None else float(ganador == 0)
