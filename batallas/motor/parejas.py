"""Pairing those who seek a battle, by Elo and by the strength of their teams. Pure."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

MARGEN_INICIAL = 100
MARGEN_POR_SEGUNDO = 25
# A gap in team strength up to this is the luck of two welcome packs, and only breaks ties. Beyond
# it each point counts as one of Elo, so a team with ten more levels waits about 15 seconds.
FUERZA_POR_SUERTE = 450
FUERZA_POR_PUNTO_DE_DESEMPATE = 20
FUERZA_POR_NIVEL = 20  # On top of the statistics, since a level also multiplies the damage.
MAXIMO_POR_FUERZA = 1500  # About a minute's wait.
VECINOS = 8  # How many each one is compared with, so that a long queue stays cheap.


class Aspirante(NamedTuple):
    entrenador_id: int
    usuario: str
    elo: int
    espera: float  # Seconds.
    fuerza: int = 0  # Of the team, as it would play.


def margen(espera: float) -> float:
    """The widest distance accepted. It has no ceiling, so two who keep waiting always meet."""
    return MARGEN_INICIAL + MARGEN_POR_SEGUNDO * max(0.0, espera)


def distancia(uno: Aspirante, otro: Aspirante) -> float:
    """In Elo points. The gaps add up: a strong team is no fair answer to a high Elo."""
    brecha = abs(uno.fuerza - otro.fuerza)
    por_fuerza = brecha // FUERZA_POR_PUNTO_DE_DESEMPATE + max(0, brecha - FUERZA_POR_SUERTE)
    return abs(uno.elo - otro.elo) + min(MAXIMO_POR_FUERZA, por_fuerza)


def emparejar(
    aspirantes: Sequence[Aspirante], vetadas: Collection[frozenset[int]] = ()
) -> list[tuple[Aspirante, Aspirante]]:
    """The closest first, within the margin of whichever has waited longer.

    `vetadas` has the ids of each pair that must not meet.
    """
    fila = sorted(aspirantes, key=lambda aspirante: aspirante.elo + aspirante.fuerza)
    vecinos = [(uno, otro) for n, uno in enumerate(fila, 1) for otro in fila[n : n + VECINOS]]
    parejas, ocupados = [], set[Aspirante]()
    for uno, otro in sorted(vecinos, key=lambda par: distancia(*par)):
        cerca = distancia(uno, otro) <= margen(max(uno.espera, otro.espera))
        vetada = frozenset((uno.entrenador_id, otro.entrenador_id)) in vetadas
        if cerca and not vetada and ocupados.isdisjoint((uno, otro)):
            parejas.append((uno, otro))
            ocupados.update((uno, otro))
    return parejas
