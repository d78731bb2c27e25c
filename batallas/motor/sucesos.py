"""What happens in a turn, in order. `lado` is whose doing or whose Pokémon it is."""

from typing import NamedTuple


class Ataque(NamedTuple):
    lado: int
    pokemon: str
    movimiento: str
    tipo: str
    objetivo: str
    dano: int  # The formula's result, not capped at the health left.
    efectividad: float
    salud_actual: int  # The target's, after the hit.
    salud_maxima: int


class Cambio(NamedTuple):
    lado: int
    sale: str
    entra: str
    forzado: bool  # It replaces one that fainted.


class Debilitado(NamedTuple):
    lado: int
    pokemon: str


class Pase(NamedTuple):
    lado: int
    tiempo_agotado: bool


Suceso = Ataque | Cambio | Debilitado | Pase
