"""The daily route."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.paginas import Paginado
from nucleo.mensajes.pokemon import DatosDePokemon
from nucleo.mensajes.salas import BatallaIniciada


class MarcaDeRuta(TypedDict):
    dia: str
    estado: str  # `sin_empezar`, `en_curso` or `terminada`.
    etapa: int  # Stages won.
    etapas: int
    vidas: int


class PokemonDeRuta(DatosDePokemon):
    """Its `id` is its place in its list, from 1."""

    fuerza: int  # The sum of its base statistics.


class RivalDeRuta(TypedDict):
    etapa: int  # From 1.
    dificultad: str
    equipo: list[PokemonDeRuta]


class Ruta(MarcaDeRuta):
    giro: str  # `ninguno`, `tipo`, `comunes` or `gimnasio`.
    regla: str | None  # The twist, in a sentence.
    tope: int  # The most `fuerza` that one of the player's own may have.
    premio: int  # Coins for a stage.
    prestados: list[PokemonDeRuta]
    propios: list[PokemonDeRuta]  # Those of the collection that may start. Empty once it has.
    rivales: list[RivalDeRuta]
    equipo: list[PokemonDeRuta]
    ofrecidos: list[PokemonDeRuta]  # Those just beaten that a swap may take.
    id_batalla: int | None  # The stage that is being played.
    acciones: list[str]


class EtapaIniciada(BatallaIniciada):
    etapa: int  # Stages won before this one.
    etapas: int
    vidas: int
    dificultad: str


class FilaDeRuta(TypedDict):
    puesto: int  # Shared by those with as many stages.
    usuario: str
    etapas: int


class TablaDeRuta(Paginado):
    periodo: str  # `dia` or `semana`.
    desde: str  # Its first day.
    grupo: str | None
    grupos: list[str]  # Those that the caller may ask for.
    tabla: list[FilaDeRuta]
    propia: FilaDeRuta | None


RUTA = Firma[Ruta]("ruta")
RUTA_EMPEZAR = Firma[Ruta]("ruta empezar")
RUTA_CAMBIAR = Firma[Ruta]("ruta cambiar")
RUTA_SEGUIR = Firma[EtapaIniciada]("ruta seguir")
RUTA_TABLA = Firma[TablaDeRuta]("ruta tabla")
