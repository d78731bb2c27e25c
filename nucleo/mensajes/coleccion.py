"""A trainer's Pokémon, and trades."""

from typing import Literal, TypedDict, final

from nucleo.mensajes.firma import Firma, Pregunta
from nucleo.mensajes.paginas import Paginado
from nucleo.mensajes.pokemon import DatosDeMovimiento, DatosDePokemon


class Inventario(Paginado):
    usuario: str
    pokemon: list[DatosDePokemon]


class JuegoTactico(TypedDict):
    movimientos: list[DatosDeMovimiento]


@final
class PokemonVisto(TypedDict):
    pokemon: DatosDePokemon
    propio: bool
    xp_requerida: int | None
    equipos: list[str]
    valor: int  # The coins that releasing it pays.
    tactica: JuegoTactico  # What its species plays with under the tactical rules.


class QuienLoConoce(TypedDict):
    especie: str
    clasica: bool  # It has the move under the classic rules.
    tactica: bool


@final
class MovimientoVisto(TypedDict):
    movimiento: DatosDeMovimiento
    especies: list[QuienLoConoce]


class Movimientos(Paginado):
    movimientos: list[DatosDeMovimiento]


class EspecieDePokedex(TypedDict):
    numero: int | None
    especie: str
    tipos: list[str]
    rareza: str
    copias: int
    tenida: bool  # Now or ever.


class Pokedex(Paginado):
    especies: list[EspecieDePokedex]
    tenidas: int  # Now or ever.
    existentes: int


@final
class PokemonLiberado(TypedDict):
    pokemon: DatosDePokemon
    ganadas: int
    monedas: int
    equipos: list[str]


class DatosDeIntercambio(TypedDict):
    id_intercambio: int
    de: str
    para: str
    ofrece: DatosDePokemon
    pide: DatosDePokemon
    estado: str  # `pendiente`, `aceptado`, `rechazado` or `caducado`.


class Intercambios(TypedDict):
    recibidos: list[DatosDeIntercambio]
    enviados: list[DatosDeIntercambio]


class EventoIntercambio(DatosDeIntercambio):
    evento: Literal["intercambio"]


INVENTARIO = Firma[Inventario]("inventario")
VER = Firma[PokemonVisto | MovimientoVisto]("ver")
MOVIMIENTOS = Firma[Movimientos]("movimientos")
POKEDEX = Firma[Pokedex]("pokedex")
LIBERAR = Firma[PokemonLiberado | Pregunta]("liberar")
INTERCAMBIAR = Firma[DatosDeIntercambio]("intercambiar")
INTERCAMBIOS = Firma[Intercambios]("intercambios")
