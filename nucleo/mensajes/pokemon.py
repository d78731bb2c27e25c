"""A Pokémon, as its owner and as everyone else sees it."""

from typing import NotRequired, TypedDict


class DatosDeEfecto(TypedDict):
    clase: str
    cual: str
    cantidad: int
    probabilidad: int


class DatosDeMovimiento(TypedDict):
    nombre: str
    tipo: str
    poder: int
    # Under the tactical rules only.
    precision: NotRequired[int]
    prioridad: NotRequired[int]
    efectos: NotRequired[list[DatosDeEfecto]]
    usos: NotRequired[int | None]  # In one battle. None is no limit.
    usos_restantes: NotRequired[int | None]  # In a view.


class Etapas(TypedDict):
    ataque: int
    defensa: int
    velocidad: int


class PokemonPublico(TypedDict):
    especie: str
    nivel: int
    tipos: list[str]
    salud_actual: int
    salud_maxima: int
    # In a tactical battle only.
    condicion: NotRequired[str | None]  # `quemadura`, `paralisis`, `veneno` or `sueno`.
    dormido: NotRequired[int]  # Actions lost to this sleep so far.
    etapas: NotRequired[Etapas]


class DatosDePokemon(PokemonPublico):
    id: int
    rareza: str
    experiencia: int
    ataque: int
    defensa: int
    velocidad: int
    movimientos: list[DatosDeMovimiento]
    evolucion_a: str | None
    nivel_evolucion: int | None
