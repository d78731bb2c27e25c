"""Pairing those who seek a battle, by Elo. Pure."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

MARGEN_INICIAL = 100
MARGEN_POR_SEGUNDO = 25


class Aspirante(NamedTuple):
    entrenador_id: int
    usuario: str
    elo: int
    espera: float  # Seconds.


def margen(espera: float) -> float:
    """The widest Elo gap accepted. It has no ceiling, so two who keep waiting always meet."""
    return MARGEN_INICIAL + MARGEN_POR_SEGUNDO * max(0.0, espera)


def emparejar(aspirantes: Sequence[Aspirante]) -> list[tuple[Aspirante, Aspirante]]:
    """The closest neighbours in Elo first, within the margin of whichever has waited longer."""
    vecinos = pairwise(sorted(aspirantes, key=lambda aspirante: aspirante.elo))
    parejas, ocupados = [], set[Aspirante]()
    for uno, otro in sorted(vecinos, key=lambda par: par[1].elo - par[0].elo):
        cerca = otro.elo - uno.elo <= margen(max(uno.espera, otro.espera))
        if cerca and ocupados.isdisjoint((uno, otro)):
            parejas.append((uno, otro))
            ocupados.update((uno, otro))
    return parejas
