"""Finding a rival without a room: bots, matchmaking and challenges."""

from typing import Literal, NotRequired, TypedDict, final

from nucleo.mensajes.coleccion import DatosDeIntercambio
from nucleo.mensajes.firma import Firma
from nucleo.mensajes.pokemon import DatosDePokemon
from nucleo.mensajes.salas import BatallaIniciada


class ConEquipo(TypedDict):
    equipo_automatico: list[DatosDePokemon] | None  # None if a team was loaded.


class Practica(BatallaIniciada, ConEquipo):
    dificultad: str
    variante: str


class BusquedaDeRival(ConEquipo):
    buscando: bool
    id_batalla: int | None
    variante: NotRequired[str]  # Not on cancelling.


class JugadorEnLinea(TypedDict):
    usuario: str
    elo: int
    situacion: str


class Jugadores(TypedDict):
    jugadores: list[JugadorEnLinea]


# `final` lets mypy tell these from a trade by `"rival" in datos`.
@final
class DatosDeReto(ConEquipo):
    rival: str
    segundos: int  # That the challenge stands.
    id_batalla: int | None  # None until both have agreed.
    variante: str
    nodo: NotRequired[str]
    dificultad: NotRequired[str]  # In a rematch against a bot.


@final
class RetoRechazado(TypedDict):
    rival: str
    id_batalla: None


class Cancelacion(TypedDict):
    cancelado: str  # `busqueda`, `reto` or `espectar`.


class EventoReto(TypedDict):
    evento: Literal["reto"]
    suceso: str  # `recibido`, `retirado`, `rechazado` or `caducado`.
    usuario: str
    revancha: bool
    variante: str
    segundos: int


PRACTICAR = Firma[Practica]("practicar")
BUSCAR_BATALLA = Firma[BusquedaDeRival]("buscar_batalla")
JUGADORES = Firma[Jugadores]("jugadores")
RETAR = Firma[DatosDeReto]("retar")
REVANCHA = Firma[DatosDeReto]("revancha")
ACEPTAR = Firma[DatosDeIntercambio | DatosDeReto]("aceptar")
RECHAZAR = Firma[DatosDeIntercambio | RetoRechazado]("rechazar")
CANCELAR = Firma[Cancelacion]("cancelar")
