"""The ring in a terminal: preparing the box, and showing how far the battles have got."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from taller.caja import construccion
from taller.fuente import Bot
from taller.jugadores import necesita_caja

_PRIMERA_VEZ = "Preparando la caja en la que corren los bots. Solo esta vez, y tarda medio minuto…"


def caja_para(bots: Iterable[Bot]) -> Path | None:
    if not any(map(necesita_caja, bots)):
        return None
    return construccion.preparar(lambda: Console(stderr=True).out(_PRIMERA_VEZ, highlight=False))


@contextmanager
def barra(partidas: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that is told how many more battles have ended."""
    columnas = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress("Jugando", *columnas, console=Console(stderr=True), refresh_per_second=4) as una:
        tarea = una.add_task("", total=partidas)
        yield lambda cuantas: una.advance(tarea, cuantas)
