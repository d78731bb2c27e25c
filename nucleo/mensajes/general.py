"""Help, where a trainer is, and the nodes."""

from typing import Literal, TypedDict, final

from nucleo.mensajes.batalla import BatallaEnCurso
from nucleo.mensajes.equipos import DatosDeEquipo
from nucleo.mensajes.firma import Firma, Vacio
from nucleo.mensajes.salas import DatosDeSala


class OrdenDescrita(TypedDict):
    nombre: str
    uso: str
    ayuda: str
    grupo: str
    ejemplo: str
    completa: list[str]  # For each argument, the kind of word that it takes.
    opciones: list[str]
    accion: bool
    secreto: bool
    paginado: bool


class Ayuda(TypedDict):
    ordenes: list[OrdenDescrita]


class RetoEnviado(TypedDict):
    rival: str
    variante: str


class Situacion(TypedDict):
    situacion: str  # `libre`, `sala`, `buscando`, `espectando` or `batalla`.
    usuario: str
    monedas: int
    sobres: int
    pokemon: int
    equipos: list[str]
    equipo: DatosDeEquipo | None
    sala: DatosDeSala | None
    retos: list[str]
    variante_de_retos: dict[str, str]  # By challenger.
    reto: RetoEnviado | None
    busqueda: str | None  # The variant that is being searched in.
    intercambios: int


# `final` lets mypy tell the two apart by `"turno" in datos`.
@final
class SituacionSinBatalla(Situacion):
    pass


@final
class SituacionEnBatalla(Situacion, BatallaEnCurso):
    pass


class DatosDeNodo(TypedDict):
    nombre: str
    url: str
    jugadores: int
    batallas: int
    ids_batalla: list[int]


class Nodos(TypedDict):
    nodos: list[DatosDeNodo]
    conectado_a: str


class Rotulos(TypedDict):
    """Each goes from a stored name to that name as it was typed, where the two differ."""

    usuarios: dict[str, str]
    equipos: dict[str, str]
    especies: dict[str, str]
    movimientos: dict[str, str]
    sobres: dict[str, str]


class EventoNovedad(TypedDict):
    """Something has changed, so ask again. It comes only after `novedades`."""

    evento: Literal["novedad"]
    temas: list[str]  # `cuenta`, `catalogo`, `tienda` or `torneos`.


MAXIMO_DE_ROTULOS = 100  # User names in one request.
AYUDA = Firma[Ayuda]("ayuda")
ESTADO = Firma[SituacionSinBatalla | SituacionEnBatalla]("estado")
NOVEDADES = Firma[Vacio]("novedades")
NODOS = Firma[Nodos]("nodos")
ROTULOS = Firma[Rotulos]("rotulos")
