"""The database, from an event loop: one writer thread with group commit, and reader threads.

Channels' `database_sync_to_async` runs everything on one shared thread, so a slow call there
stalls every socket. Nothing here uses it.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction

from nucleo import sql

_T = TypeVar("_T")
# The database is down, locked or full. It is not the fault of the work that met it.
# PostgreSQL files "read-only" and "idle for too long" under `InternalError`.
AVERIAS = (OperationalError, InterfaceError, InternalError)
# Bounds how long one node keeps the other from writing.
_MAXIMO_POR_LOTE = 256


class _Trabajo(NamedTuple):
    funcion: Callable[[], Any]
    futuro: "asyncio.Future[Any]"
    aislado: bool


class _Salida(NamedTuple):
    valor: Any = None
    error: Exception | None = None


class Base:
    def __init__(self) -> None:
        self._bucle = asyncio.get_running_loop()
        self._cola: queue.SimpleQueue[_Trabajo] = queue.SimpleQueue()
        self._efectos: list[Callable[[], object]] = []
        self._lectores = ThreadPoolExecutor(2, "lector")
        self._cifrador = ThreadPoolExecutor(1, "cifrador")
        threading.Thread(target=self._escribir_sin_fin, name="escritor", daemon=True).start()

    def escribir(self, funcion: Callable[[], _T], *, aislado: bool = True) -> "asyncio.Future[_T]":
        """Run `funcion` in a write transaction. The future completes once that has committed.

        Whatever queues up while a commit is in flight shares the next one. A function that raises
        is rolled back alone; pass `aislado=False` to save the savepoint when it never raises.
        It may be run twice, so it must touch only the database, and use `tras_confirmar`.
        """
        futuro = self._bucle.create_future()
        self._cola.put(_Trabajo(funcion, futuro, aislado))
        return futuro

    def tras_confirmar(self, efecto: Callable[[], object]) -> None:
        """From inside `escribir`: run `efecto` on the event loop if, and once, the work commits."""
        transaction.on_commit(lambda: self._efectos.append(efecto))

    def leer(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        return self._bucle.run_in_executor(self._lectores, _reconectando, funcion)

    def cifrar(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        """For work that hashes passwords: it queues here, and holds up nothing else."""
        return self._bucle.run_in_executor(self._cifrador, _reconectando, funcion)

    def _escribir_sin_fin(self) -> None:
        while True:
            lote = [self._cola.get()]
            while len(lote) < _MAXIMO_POR_LOTE and not self._cola.empty():
                lote.append(self._cola.get())
            salidas = _confirmar(lote)
            efectos, self._efectos = self._efectos, []
            try:
                self._bucle.call_soon_threadsafe(self._entregar, lote, salidas, efectos)
            except RuntimeError:  # The loop has closed.
                return

    def _entregar(
        self, lote: list[_Trabajo], salidas: list[_Salida], efectos: list[Callable[[], object]]
    ) -> None:
        for efecto in efectos:
            self._bucle.call_soon(efecto)
        for trabajo, salida in zip(lote, salidas, strict=True):
            if trabajo.futuro.cancelled():
                continue
            if salida.error is None:
                trabajo.futuro.set_result(salida.valor)
            else:
                trabajo.futuro.set_exception(salida.error)


def _confirmar(lote: list[_Trabajo]) -> list[_Salida]:
    try:
        with sql.transaccion():
            if len(lote) == 1:
                return [_Salida(lote[0].funcion())]
            return [_correr(trabajo) for trabajo in lote]
    except AVERIAS as error:
        _cerrar()
        return [_Salida(error=error)] * len(lote)
    except Exception as error:
        if len(lote) == 1:
            return [_Salida(error=error)]
    # One of them spoiled the commit, as a deferred constraint does. Alone, each gets its due.
    return [salida for trabajo in lote for salida in _confirmar([trabajo])]


def _correr(trabajo: _Trabajo) -> _Salida:
    if not trabajo.aislado:
        return _Salida(trabajo.funcion())
    try:
        with transaction.atomic():
            return _Salida(trabajo.funcion())
    except AVERIAS:
        raise
    except Exception as error:
        return _Salida(error=error)


def _reconectando(funcion: Callable[[], _T]) -> _T:
    """These threads keep their connection, so they find out late that PostgreSQL restarted."""
    try:
        return funcion()
    except AVERIAS:
        _cerrar()
        return funcion()


def _cerrar() -> None:
    with suppress(*AVERIAS):
        connection.close()
