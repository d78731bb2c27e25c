"""Waiting rooms, and talking in one."""

from typing import Literal, TypedDict

from nucleo.mensajes.firma import Firma


class JugadorEnSala(TypedDict):
    usuario: str
    elo: int  # The classic variant's.
    elo_en_variante: int  # In the room's variant.
    listo: bool  # A whole team is loaded, or the variant needs none.
    presente: bool  # False while the room waits for them to reconnect.


class DatosDeSala(TypedDict):
    id_sala: str
    modo: str
    tiempo_turno: int
    variante: str
    jugadores: list[JugadorEnSala]


class Salas(TypedDict):
    salas: list[DatosDeSala]


class SalaDejada(TypedDict):
    id_sala: str


class BatallaIniciada(TypedDict):
    id_batalla: int
    nodo: str


class Dicho(TypedDict):
    texto: str


class EventoSala(DatosDeSala):
    evento: Literal["sala"]
    suceso: str  # `entro`, `salio` or `listo`.
    usuario: str


class EventoMensaje(TypedDict):
    evento: Literal["mensaje"]
    de: str
    texto: str


LISTAR_SALAS = Firma[Salas]("listar_salas")
CREAR_SALA = Firma[DatosDeSala]("crear_sala")
UNIRSE_SALA = Firma[DatosDeSala]("unirse_sala")
INICIAR_BATALLA = Firma[BatallaIniciada]("iniciar_batalla")
SALIR_SALA = Firma[SalaDejada]("salir_sala")
DECIR = Firma[Dicho]("decir")
