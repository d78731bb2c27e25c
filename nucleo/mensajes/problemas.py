"""Problems and lessons. An `id_problema` is text, to be sent back as it came."""

from typing import TypedDict, final

from nucleo.mensajes.batalla import Vista, VistaConSucesos
from nucleo.mensajes.firma import Firma


class MarcaDeProblema(TypedDict):
    """How the player has done at one problem."""

    id_problema: str
    intentado: bool  # For the day's problem: today.
    resuelto: bool  # At any try. For the day's problem: today.


class Problema(MarcaDeProblema):
    """A position with one decision. Nothing here depends on its answer."""

    tema: str
    titulo: str  # The theme's, or the lesson's.
    enunciado: str
    del_dia: bool
    premio: int  # The coins that a right answer would pay now.
    leccion: str | None
    puesto: int | None  # In its lesson, from 1.
    vista: Vista


class Resolucion(TypedDict):
    id_problema: str
    correcto: bool
    jugada: str  # What was tried, as `acciones` spells it.
    solucion: str  # A line of `acciones`.
    explicacion: str  # One sentence about `jugada`.
    monedas: int  # Gained.
    # How `jugada` goes on: the view after each turn, replacements too, with that turn's events.
    turnos: list[VistaConSucesos]
    leccion: str | None
    siguiente: str | None  # Another problem of that lesson which is still unsolved.


class _Avance(TypedDict):
    titulo: str
    resueltos: int
    total: int


class ResumenDeLeccion(_Avance):
    leccion: str


class ResumenDeTema(_Avance):
    tema: str


@final
class Temario(TypedDict):
    lecciones: list[ResumenDeLeccion]
    temas: list[ResumenDeTema]
    del_dia: MarcaDeProblema
    premio: int  # The coins that the day's problem would still pay.


@final
class Leccion(ResumenDeLeccion):
    idea: str
    problemas: list[MarcaDeProblema]
    siguiente: str | None  # The next lesson.


PROBLEMA = Firma[Problema]("problema")
RESOLVER = Firma[Resolucion]("resolver")
APRENDER = Firma[Temario | Leccion]("aprender")
