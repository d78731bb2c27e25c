"""Practice rivals. Pure: the catalogue and the dice are passed in."""

from batallas.bots.equipo import armar_equipo
from batallas.bots.estrategias import DIFICULTADES, elegir
from batallas.bots.lineas import elegir_linea

__all__ = ["DIFICULTADES", "armar_equipo", "elegir", "elegir_linea"]
