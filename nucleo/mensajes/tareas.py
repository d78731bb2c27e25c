"""Homework, and what the first screen says of today."""

from typing import Literal, TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.problemas import MarcaDeProblema
from nucleo.mensajes.ruta import MarcaDeRuta

EstadoDeTarea = Literal["pendiente", "vencida", "hecha", "tarde"]


class DatosDeTarea(TypedDict):
    id_tarea: int
    titulo: str
    enunciado: str  # The goal, which is also the title unless the teacher wrote one.
    clase: str
    vence: str  # ISO 8601, with the server's offset.
    estado: EstadoDeTarea
    avance: int
    meta: int
    premio: int
    # What to start next: a lesson's key, a theme, a bot's difficulty or a maze's id.
    objetivo: str | None
    variante: str | None
    orden: str | None  # The line that starts it. None once it is done, and for a bot.


class Tareas(TypedDict):
    dia: str  # The server's, against which a deadline is today's or tomorrow's.
    tareas: list[DatosDeTarea]


class Hoy(Tareas):
    """Its `tareas` leave out those that were due over a week ago."""

    hay_anteriores: bool  # Whether their group has any of those.
    problema: MarcaDeProblema
    ruta: MarcaDeRuta
    cambia_en: int  # Seconds until midnight or the next deadline, which no `novedad` tells.


TAREAS = Firma[Tareas]("tareas")
HOY = Firma[Hoy]("hoy")
