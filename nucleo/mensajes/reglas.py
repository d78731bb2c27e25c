"""The variants, and the type chart."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma

# For `variante=` on joining or accepting, from a client that can play them all.
CUALQUIERA = "cualquiera"


class DatosDeVariante(TypedDict):
    nombre: str
    descripcion: str
    tactica: bool
    prestada: bool  # The server lends the Pokémon.
    nivel: int | None  # None if each Pokémon plays at its own.


class Variantes(TypedDict):
    variantes: list[DatosDeVariante]


class Tipos(TypedDict):
    tipo: str | None  # If one was asked for, only its row and its column come.
    tipos: list[str]
    tabla: dict[str, dict[str, float]]  # Attacker, then defender. Missing is 1.
    inmunidades: dict[str, list[str]]  # The cells that the tactical rules count as 0.


VARIANTES = Firma[Variantes]("variantes")
TIPOS = Firma[Tipos]("tipos")
