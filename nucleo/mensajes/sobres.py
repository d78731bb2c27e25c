"""The shop and its packs."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.pokemon import DatosDePokemon


class SobreEnVenta(TypedDict):
    tipo: str
    precio: int
    minimo: int
    maximo: int
    probabilidades: dict[str, float]


class Tienda(TypedDict):
    sobres: list[SobreEnVenta]
    monedas: int | None  # None with no session.


class SobreComprado(TypedDict):
    id_sobre: int
    tipo: str
    precio: int
    monedas: int


class SobrePendiente(TypedDict):
    id: int
    tipo: str


class SobresPendientes(TypedDict):
    sobres_pendientes: list[SobrePendiente]  # The newest, if there are too many to list.
    sobres_sin_abrir: int


class PokemonDeSobre(DatosDePokemon):
    nuevo: bool


class SobreAbierto(SobresPendientes):
    id_sobre: int
    tipo: str
    pokemon: list[PokemonDeSobre]


TIENDA = Firma[Tienda]("tienda")
COMPRAR_SOBRE = Firma[SobreComprado]("comprar_sobre")
ABRIR_SOBRE = Firma[SobreAbierto]("abrir_sobre")
