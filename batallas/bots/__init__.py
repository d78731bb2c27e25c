"""Practice rivals. Pure: the catalogue and the dice are passed in.

This file imports no strategy, since a student's box holds `normal` and must not hold `dificil`.
"""

from batallas.bots.equipo import armar_equipo

__all__ = ["DIFICULTADES", "armar_equipo"]

DIFICULTADES = ("facil", "normal", "dificil")
