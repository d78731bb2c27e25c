"""What happens in a turn, in order. `lado` is whose doing or whose Pokémon it is."""

from typing import NamedTuple, Self

from entrenadores.reglas import Ejemplar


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
    # The one that enters, as it does. A team may have two of one species.
    nivel: int
    tipos: list[str]
    salud_actual: int
    salud_maxima: int

    @classmethod
    def de(cls, lado: int, sale: Ejemplar, entra: Ejemplar, salud: int, forzado: bool) -> Self:
        entrante = entra.nivel, list(entra.tipos), salud, entra.salud_maxima
        return cls(lado, sale.especie, entra.especie, forzado, *entrante)


class Debilitado(NamedTuple):
    lado: int
    pokemon: str


class Pase(NamedTuple):
    lado: int
    tiempo_agotado: bool


Suceso = Ataque | Cambio | Debilitado | Pase
