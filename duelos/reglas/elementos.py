"""The six elements, and which beats which."""

from enum import StrEnum
from fractions import Fraction


class Elemento(StrEnum):
    FUEGO = "fuego"
    AGUA = "agua"
    PLANTA = "planta"
    TIERRA = "tierra"
    RAYO = "rayo"
    METAL = "metal"


VENCE_A = {
    Elemento.FUEGO: (Elemento.PLANTA, Elemento.METAL),
    Elemento.AGUA: (Elemento.FUEGO, Elemento.TIERRA),
    Elemento.PLANTA: (Elemento.AGUA, Elemento.TIERRA),
    Elemento.TIERRA: (Elemento.FUEGO, Elemento.RAYO),
    Elemento.RAYO: (Elemento.AGUA, Elemento.METAL),
    Elemento.METAL: (Elemento.PLANTA, Elemento.TIERRA),
}


def factor(ataque: Elemento, defensor: Elemento) -> Fraction:
    """An element resists itself and those that it beats."""
    if defensor in VENCE_A[ataque]:
        return Fraction(2)
    if defensor == ataque or ataque in VENCE_A[defensor]:
        return Fraction(1, 2)
    return Fraction(1)
