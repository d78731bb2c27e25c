"""The mazes. Their HTTP API answers with the same shapes."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma


class LaberintoPublicado(TypedDict):
    id: int
    nombre: str
    imagen: str
    descripcion: str


class PartidaListada(TypedDict):
    id_partida: int | None  # None for a game from before a rebuild.
    id_laberinto: int | None  # None if the maze is no longer published.
    laberinto: str
    estado: str
    pasos: int
    par: int | None
    fecha: str


class PartidasDeLaberinto(TypedDict):
    partidas: list[PartidaListada]


class Laberintos(PartidasDeLaberinto):
    laberintos: list[LaberintoPublicado]


class Nombrado(TypedDict):
    id: int
    nombre: str


class AccionDeLaberinto(Nombrado):
    tipo: str  # `ir`, `agarrar`, `usar` or `salir`.


class ObjetoLlevado(Nombrado):
    descripcion: str


class HabitacionVista(Nombrado):
    imagen: str
    inicial: bool
    final: bool
    acciones: list[AccionDeLaberinto]


class HabitacionDelMapa(TypedDict):
    id: int
    puertas: list[int]


class VistaDeLaberinto(TypedDict):
    estado: str
    habitacion_actual: int
    descripcion: str
    habitaciones: list[HabitacionVista]
    inventario: list[ObjetoLlevado]
    capacidad: int
    mapa: list[HabitacionDelMapa]
    pasos: int
    ganable: bool | None


class PartidaDeLaberinto(VistaDeLaberinto):
    id_partida: int
    id_laberinto: int | None
    laberinto: str
    par: int | None


class SucesoDeLaberinto(TypedDict):
    resultado: str
    mensaje: str


class JugadaDeLaberinto(PartidaDeLaberinto, SucesoDeLaberinto):
    premio: int


class PasoDeRecorrido(Nombrado):
    verbo: str
    habitacion: int


class Pista(TypedDict):
    ganable: bool | None
    accion: Nombrado | None
    tirar: Nombrado | None
    faltan: int | None
    mensaje: str


LISTAR = Firma[Laberintos]("laberinto listar")
JUGAR = Firma[PartidaDeLaberinto]("laberinto jugar")
MIRAR = Firma[PartidaDeLaberinto]("laberinto mirar")
INVENTARIO = Firma[PartidaDeLaberinto]("laberinto inventario")
ABANDONAR = Firma[PartidaDeLaberinto]("laberinto abandonar")
IR = Firma[JugadaDeLaberinto]("laberinto ir")
AGARRAR = Firma[JugadaDeLaberinto]("laberinto agarrar")
USAR = Firma[JugadaDeLaberinto]("laberinto usar")
TIRAR = Firma[JugadaDeLaberinto]("laberinto tirar")
SALIR = Firma[JugadaDeLaberinto]("laberinto salir")
PISTA = Firma[Pista]("laberinto pista")
HISTORIAL = Firma[PartidasDeLaberinto]("laberinto historial")
