"""The tactical dice. A turn's rolls depend on the seed and the turn's number alone."""

from hashlib import blake2b
from random import Random
from struct import Struct
from typing import NamedTuple

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO

_CARAS_DEL_DANO = PORCENTAJE_MAXIMO - PORCENTAJE_MINIMO + 1
_NUEVE_ENTEROS = Struct("<9I")


class Dados(NamedTuple):
    """One side's rolls. A thing with a chance of `n` in 100 happens when its roll is below `n`."""

    porcentaje: int  # The random damage factor.
    precision: int
    efecto: int  # One roll for all of a move's effects.
    condicion: int  # From 0 to 11, which halves, thirds and quarters divide.


class Azar(NamedTuple):
    desempate: int  # The side that goes first at equal priority and speed.
    dados: tuple[Dados, Dados]


def tirar(semilla: str, turno: int) -> Azar:
    """Stored battles replay through this function, so its results are part of their format."""
    texto = f"{semilla}:{turno}".encode()
    return _repartir(blake2b(texto, digest_size=_NUEVE_ENTEROS.size, person=b"tactica").digest())


def tirar_con(azar: Random) -> Azar:
    """Rolls for an imagined turn."""
    return _repartir(azar.randbytes(_NUEVE_ENTEROS.size))


def _repartir(octetos: bytes) -> Azar:
    moneda, a, b, c, d, e, f, g, h = _NUEVE_ENTEROS.unpack(octetos)
    uno = Dados(PORCENTAJE_MINIMO + a % _CARAS_DEL_DANO, b % 100, c % 100, d % 12)
    otro = Dados(PORCENTAJE_MINIMO + e % _CARAS_DEL_DANO, f % 100, g % 100, h % 12)
    return Azar(moneda % 2, (uno, otro))
