"""What happened in a turn. `jugador` is whose doing or whose Pokémon it is."""

from typing import Literal, TypedDict


class SucesoAtaque(TypedDict):
    suceso: Literal["ataque"]
    jugador: str
    pokemon: str
    movimiento: str
    tipo: str
    objetivo: str
    dano: int  # The formula's result, not capped at the health left.
    efectividad: float
    salud_actual: int  # The target's, after the hit.
    salud_maxima: int


class SucesoCambio(TypedDict):
    suceso: Literal["cambio"]
    jugador: str
    sale: str
    entra: str
    forzado: bool  # It replaces one that fainted.


class SucesoDebilitado(TypedDict):
    suceso: Literal["debilitado"]
    jugador: str
    pokemon: str


class SucesoPasar(TypedDict):
    suceso: Literal["pasar"]
    jugador: str
    tiempo_agotado: bool


DatosDeSuceso = SucesoAtaque | SucesoCambio | SucesoDebilitado | SucesoPasar
