"""Battles from outside: watching them, their replays, and a trainer's history."""

from typing import Literal, TypedDict

from nucleo.mensajes.batalla import Cabecera, DeBatalla, FinalEnNodo, LadoPublico
from nucleo.mensajes.firma import Firma
from nucleo.mensajes.paginas import Paginado
from nucleo.mensajes.sucesos import DatosDeSuceso


class VistaPublica(Cabecera):
    lados: list[LadoPublico]


class TurnoPublico(VistaPublica):
    sucesos: list[DatosDeSuceso]


class BatallaListada(DeBatalla):
    jugadores: list[str]
    nodo: str
    variante: str
    turno: int


class Batallas(TypedDict):
    batallas: list[BatallaListada]


class Espectando(DeBatalla):
    jugadores: list[str]
    enlace: str


class LineaDeHistorial(DeBatalla):
    fecha: str
    rival: str
    resultado: str  # `victoria`, `derrota` or `nula`.
    motivo: str
    turnos: int
    elo: int | None  # After the battle. None if it was not rated.
    variante: str
    proposito: str
    cambio_elo: int | None
    anulada: bool  # A teacher took back what it gave.
    repetible: bool


class Historial(Paginado):
    batallas: list[LineaDeHistorial]


class Cronica(DeBatalla):
    fecha: str
    jugadores: list[str]
    variante: str
    proposito: str
    turnos: list[TurnoPublico]  # The first is the opening position.
    fin: FinalEnNodo | None  # None while it is in progress.
    anulada: bool


class Repeticion(Cronica):
    enlace: str


class EventoEspectador(DeBatalla, TurnoPublico):
    evento: Literal["espectador"]
    fin: FinalEnNodo | None


class Siguiendo(TypedDict):
    id_batalla: int | None  # None after `seguir cancelar`.


class EventoCronica(Cronica):
    evento: Literal["cronica"]
    desde: int  # How many entries come before those in `turnos`.


BATALLAS = Firma[Batallas]("batallas")
ESPECTAR = Firma[Espectando]("espectar")
HISTORIAL = Firma[Historial]("historial")
REPETICION = Firma[Repeticion]("repeticion")
SEGUIR = Firma[Siguiendo]("seguir")
