"""Why a battle ended as it did, for one of its players."""

from typing import Literal, TypedDict

from nucleo.mensajes.batalla import Vista
from nucleo.mensajes.firma import Firma


class Momento(TypedDict):
    turno: int
    clase: str  # `error`, `acierto` or `suerte`.
    jugada: str  # What the player chose, as `acciones` spelled it.
    mejor: str | None  # The same as `jugada` for an `acierto`, and None for `suerte`.
    explicacion: str
    vista: Vista  # What the player saw. For a pick in `espejo`, the position that it led to.
    id_problema: str | None  # For `problema`, if it can be tried again.


class Analisis(TypedDict):
    id_batalla: int
    listo: bool  # Until it is, the fields after `variante` are empty.
    rival: str
    variante: str
    curva: list[float]  # The player's chance of winning: at the opening, and after each turn.
    momentos: list[Momento]
    resumen: str
    decidieron_los_equipos: bool


class AnalisisPedido(Analisis):
    momento: int | None  # The one that was asked for, from 1.


class EventoAnalisis(Analisis):
    evento: Literal["analisis"]
    fallo: str | None  # Why it is not `listo`.


ANALIZAR = Firma[AnalisisPedido]("analizar")
