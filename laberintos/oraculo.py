"""Asks the solver without holding up the node."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from laberintos import solucionador
from laberintos.reglas.juego import Estado
from laberintos.reglas.plano import Plano
from laberintos.solucionador import Analisis, Presupuesto, Solucion
from nucleo.web import aforo

T = TypeVar("T")
_VISTAZO = 0.03
_ATAJO = 0.1
_ESPERA = 6
# Searches share one core with the node's battles, so only one long one runs at a time.
_TURNO = threading.Lock()
# And only one waits for it, so that hints cannot take every thread that moves are played in.
_PLAZAS = threading.Semaphore(2)
# Brief ones also go one at a time. Side by side they would end no sooner.
_TURNO_BREVE = threading.Lock()


def vistazo(plano: Plano, estado: Estado) -> bool | None:
    """Whether a game can still be won, if that shows in a moment."""
    with _TURNO_BREVE:
        return solucionador.ganable(plano, estado, Presupuesto(segundos=_VISTAZO))


def resolver(plano: Plano, estado: Estado) -> Solucion:
    return _por_turno(
        lambda presupuesto: solucionador.resolver(plano, estado, presupuesto),
        lambda solucion: solucion.ganable is False or solucion.recorrido is not None,
    )


def analizar(plano: Plano) -> Analisis:
    return _por_turno(
        lambda presupuesto: solucionador.analizar(plano, presupuesto),
        lambda analisis: analisis.completo,
    )


def _por_turno(buscar: Callable[[Presupuesto], T], basta: Callable[[T], bool]) -> T:
    """Most questions take a moment, and those never wait behind a long one."""
    with _TURNO_BREVE:
        respuesta = buscar(Presupuesto(segundos=_ATAJO))
    with ExitStack() as tomados:
        if basta(respuesta) or not _PLAZAS.acquire(blocking=False):
            return respuesta
        tomados.callback(_PLAZAS.release)
        aforo.ceder()  # Or two hints would hold up every page.
        if not _TURNO.acquire(timeout=_ESPERA):
            return respuesta
        tomados.callback(_TURNO.release)
        return buscar(Presupuesto())
