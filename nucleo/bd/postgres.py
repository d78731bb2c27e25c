"""A node's writes to PostgreSQL, where every statement costs a round trip.

So transactions run side by side on a few threads, and choices go many to a statement.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from nucleo import metricas
from nucleo.bd import sql
from nucleo.carril import SOLICITANTE, Carril

_T = TypeVar("_T")
_F = TypeVar("_F")
_Efectos = list[Callable[[], object]]
# Each thread keeps a connection, and PostgreSQL allows 100 unless it is told otherwise.
_ESCRITORES = 3
_ESCRITORES_COMPARTIDOS = 3  # With a near database, more would crowd out the event loop.
_CONSULTORES = 2


class Postgres:
    def __init__(self, bucle: asyncio.AbstractEventLoop) -> None:
        self._bucle = bucle
        self._escritores = ThreadPoolExecutor(_ESCRITORES, "escritor", sql.preparar_en_este_hilo)
        self._compartidos = ThreadPoolExecutor(
            _ESCRITORES_COMPARTIDOS, "compartido", sql.preparar_en_este_hilo
        )
        self._carril = Carril(_ESCRITORES_COMPARTIDOS, bucle.time)
        self._urgente = ThreadPoolExecutor(1, "urgente", sql.preparar_en_este_hilo)
        self._agrupador = ThreadPoolExecutor(1, "agrupador", sql.preparar_en_este_hilo)
        self._consultores = ThreadPoolExecutor(_CONSULTORES, "consultor", sql.preparar_en_este_hilo)
        self._hilo = threading.local()
        self._grupos: dict[Callable[..., Any], list[tuple[Any, asyncio.Future[Any]]]] = {}
        self._tareas: set[asyncio.Task[Any]] = set()

    def consultar(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        return self._bucle.run_in_executor(self._consultores, sql.reconectando, funcion)

    def efectos(self) -> _Efectos:
        """Those of the work that this thread is running."""
        efectos: _Efectos = self._hilo.efectos
        return efectos

    def escribir(
        self, funcion: Callable[[], _T], de: Iterable[sql.Cerrojo] | None, urgente: bool
    ) -> "asyncio.Future[_T]":
        futuro = self._bucle.create_future()
        self._lanzar(self._escribir(funcion, None if de is None else set(de), urgente, futuro))
        return futuro

    def agrupar(self, guardar: Callable[[list[_F]], list[_T]], fila: _F) -> "asyncio.Future[_T]":
        futuro = self._bucle.create_future()
        if guardar not in self._grupos:
            self._grupos[guardar] = []
            self._lanzar(self._vaciar(guardar))
        self._grupos[guardar].append((fila, futuro))
        return futuro

    def _lanzar(self, trabajo: Any) -> None:
        """In a task of its own, so that a commit has its effects even if its caller has gone."""
        tarea = self._bucle.create_task(trabajo)
        self._tareas.add(tarea)
        tarea.add_done_callback(self._tareas.discard)

    async def _escribir(
        self,
        funcion: Callable[[], _T],
        de: set[sql.Cerrojo] | None,
        urgente: bool,
        futuro: "asyncio.Future[_T]",
    ) -> None:
        limite = self._bucle.time() + sql.SEGUNDOS_DE_ESPERA
        while True:
            inicio = perf_counter()
            try:
                valor, efectos = await self._intentar(
                    partial(self._confirmar, funcion, de), urgente
                )
            except Exception as error:
                if isinstance(error, sql.Conflicto) and self._bucle.time() < limite:
                    de = error.cerrojos
                    await asyncio.sleep(sql.PAUSA_TRAS_UN_CONFLICTO)
                    continue
                _fallar(futuro, error)
                return
            metricas.ESCRITURAS.anotar(perf_counter() - inicio)
            for efecto in efectos:
                self._bucle.call_soon(efecto)
            _cumplir(futuro, valor)
            return

    def _intentar(self, confirmar: Callable[[], _T], urgente: bool) -> Awaitable[_T]:
        """A sender takes a fair turn for each try, and also pays for its waits for locks."""
        en_hilo = self._bucle.run_in_executor
        if solicitante := SOLICITANTE.get():
            empezar = partial(en_hilo, self._compartidos)
            return self._carril.por_turno(solicitante, empezar, confirmar)
        return en_hilo(self._urgente if urgente else self._escritores, confirmar)

    def _confirmar(
        self, funcion: Callable[[], _T], de: set[sql.Cerrojo] | None, reintento: bool = False
    ) -> tuple[_T, _Efectos]:
        self._hilo.efectos, empezo = [], False
        try:
            with sql.transaccion_de(de):
                empezo = True
                return funcion(), self.efectos()
        except sql.Conflicto:
            raise
        except sql.AVERIAS:
            sql.cerrar()
            if empezo or reintento:
                raise
        # The connection was already dead, and nothing was tried.
        return self._confirmar(funcion, de, reintento=True)

    async def _vaciar(self, guardar: Callable[[list[Any]], list[Any]]) -> None:
        while grupo := self._grupos[guardar]:
            self._grupos[guardar] = []
            filas, inicio = [fila for fila, _ in grupo], perf_counter()
            try:
                valores = await self._bucle.run_in_executor(
                    self._agrupador, sql.reconectando, partial(guardar, filas)
                )
            except Exception as error:
                for _, futuro in grupo:
                    _fallar(futuro, error)
            else:
                metricas.ESCRITURAS.anotar(perf_counter() - inicio)
                for (_, futuro), valor in zip(grupo, valores, strict=True):
                    _cumplir(futuro, valor)
        del self._grupos[guardar]


def _cumplir(futuro: "asyncio.Future[_T]", valor: _T) -> None:
    if not futuro.cancelled():
        futuro.set_result(valor)


def _fallar(futuro: "asyncio.Future[Any]", error: Exception) -> None:
    if not futuro.cancelled():
        futuro.set_exception(error)
