"""The dice. A turn's rolls depend on the seed and the turn's number alone."""

from hashlib import blake2b
from typing import NamedTuple

PORCENTAJE_MINIMO = 85
PORCENTAJE_MAXIMO = 100
_CARAS = PORCENTAJE_MAXIMO - PORCENTAJE_MINIMO + 1


class Azar(NamedTuple):
    desempate: int  # The side that attacks first at equal speed.
    porcentajes: tuple[int, int]  # Each side's random damage factor.


def tirar(semilla: str, turno: int) -> Azar:
    """A hash, not `random`: it never changes with Python, and past rolls do not give away the next.

    Stored battles replay through this function, so its results are part of their format.
    """
    moneda, uno, otro = blake2b(f"{semilla}:{turno}".encode(), digest_size=3).digest()
    return Azar(moneda % 2, (PORCENTAJE_MINIMO + uno % _CARAS, PORCENTAJE_MINIMO + otro % _CARAS))
