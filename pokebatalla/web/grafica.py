"""A trainer's Elo as a line, in percentages of its box so that it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass

_MAXIMO_DE_TRAMOS = 4


@dataclass(frozen=True)
class Punto:
    elo: int
    x: float
    y: float  # From the top.


@dataclass(frozen=True)
class Grafica:
    puntos: list[Punto]
    marcas: list[Punto]  # The round values of the vertical axis.


def trazar(serie: Sequence[int]) -> Grafica:
    """It takes two values or more."""
    paso = 10
    while _techo(max(serie), paso) - _suelo(min(serie), paso) > paso * _MAXIMO_DE_TRAMOS:
        paso = paso * 5 // 2 if str(paso)[0] == "2" else paso * 2
    suelo, techo = _suelo(min(serie), paso), _techo(max(serie), paso)

    def punto(elo: int, x: float = 0) -> Punto:
        return Punto(elo, round(x, 2), round(100 * (techo - elo) / (techo - suelo), 2))

    return Grafica(
        [punto(elo, 100 * n / (len(serie) - 1)) for n, elo in enumerate(serie)],
        [punto(elo) for elo in range(suelo, techo + 1, paso)],
    )


def _suelo(valor: int, paso: int) -> int:
    return valor // paso * paso


def _techo(valor: int, paso: int) -> int:
    """Strictly above, so that a flat line still has a box."""
    return _suelo(valor, paso) + paso
