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
    # The one that enters, as it does.
    nivel: int
    tipos: list[str]
    salud_actual: int
    salud_maxima: int


class SucesoDebilitado(TypedDict):
    suceso: Literal["debilitado"]
    jugador: str
    pokemon: str


class SucesoPasar(TypedDict):
    suceso: Literal["pasar"]
    jugador: str
    tiempo_agotado: bool


class _DePokemon(TypedDict):
    jugador: str
    pokemon: str


class SucesoEntrada(_DePokemon):
    """A lead takes the field, after the picks."""

    suceso: Literal["entrada"]


class SucesoApoyo(_DePokemon):
    """A move without damage worked. The events that follow say what it did."""

    suceso: Literal["apoyo"]
    movimiento: str
    tipo: str


class SucesoFallo(_DePokemon):
    suceso: Literal["fallo"]
    movimiento: str
    tipo: str
    causa: str  # docs/protocol.md lists them.


class SucesoCondicion(_DePokemon):
    suceso: Literal["condicion"]
    condicion: str


class SucesoImpedido(_DePokemon):
    suceso: Literal["impedido"]
    condicion: str


class SucesoDespertar(_DePokemon):
    suceso: Literal["despertar"]


class SucesoEtapa(_DePokemon):
    suceso: Literal["etapa"]
    estadistica: str
    cambio: int
    etapa: int  # After the change.


class SucesoSalud(_DePokemon):
    suceso: Literal["salud"]
    causa: str  # `curar`, `drenar`, `retroceso`, `quemadura` or `veneno`.
    cambio: int
    salud_actual: int
    salud_maxima: int


class SucesoProteccion(_DePokemon):
    suceso: Literal["proteccion"]


class SucesoLimite(TypedDict):
    """The turns ran out with this much of the whole team's health left."""

    suceso: Literal["limite"]
    jugador: str
    salud_actual: int
    salud_maxima: int


DatosDeSuceso = (
    SucesoAtaque
    | SucesoCambio
    | SucesoDebilitado
    | SucesoPasar
    | SucesoEntrada
    | SucesoApoyo
    | SucesoFallo
    | SucesoCondicion
    | SucesoImpedido
    | SucesoDespertar
    | SucesoEtapa
    | SucesoSalud
    | SucesoProteccion
    | SucesoLimite
)
