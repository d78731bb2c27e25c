"""What the tactical rules add to a turn's events. `lado` is whose Pokémon `pokemon` is."""

from typing import NamedTuple

from batallas.motor import sucesos as clasicos


class Entrada(NamedTuple):
    """A lead takes the field, after the picks."""

    lado: int
    pokemon: str


class Apoyo(NamedTuple):
    """A move without damage worked. The events that follow say what it did."""

    lado: int
    pokemon: str
    movimiento: str
    tipo: str


class Fallo(NamedTuple):
    """A move was used and did nothing."""

    lado: int
    pokemon: str
    movimiento: str
    tipo: str
    causa: str


class Condicion(NamedTuple):
    lado: int
    pokemon: str
    condicion: str


class Impedido(NamedTuple):
    """It lost its action to sleep or paralysis."""

    lado: int
    pokemon: str
    condicion: str


class Despertar(NamedTuple):
    lado: int
    pokemon: str


class Etapa(NamedTuple):
    lado: int
    pokemon: str
    estadistica: str
    cambio: int
    etapa: int  # After the change.


class Salud(NamedTuple):
    """Health gained or lost, other than by a hit."""

    lado: int
    pokemon: str
    causa: str
    cambio: int
    salud_actual: int
    salud_maxima: int


class Proteccion(NamedTuple):
    lado: int
    pokemon: str


class Limite(NamedTuple):
    """The turns ran out with this much of the whole team's health left."""

    lado: int
    salud_actual: int
    salud_maxima: int


Suceso = (
    clasicos.Suceso
    | Entrada
    | Apoyo
    | Fallo
    | Condicion
    | Impedido
    | Despertar
    | Etapa
    | Salud
    | Proteccion
    | Limite
)
