"""The database, from an event loop: group commit for writes, and threads for slow reads.

Channels' `database_sync_to_async` runs everything on one shared thread, so a slow call there
stalls every socket. Nothing here uses it.

SQLite is a library call that takes less time than handing work to a thread and back, so its
commits run on the loop itself, which does other work while another process has the lock.
PostgreSQL is a network away: see `nucleo.bd.postgres`.

Each method has two lanes. Work for a sender (`nucleo.carril.SOLICITANTE`) waits for a fair turn,
and has its own threads. The rest, which is play and the node's own work, never waits behind it.
"""

import asyncio
import contextvars
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from django.db import connection, transaction

from nucleo import metricas
from nucleo.bd import paso, sql
from nucleo.bd.postgres import Postgres
from nucleo.carril import SOLICITANTE, Carril, Solicitante

_T = TypeVar("_T")
_F = TypeVar("_F")
# Bounds how long one node keeps the other from writing.
_MAXIMO_POR_LOTE = 128
# A message takes several passes of the loop to go from one socket to another, and a commit stops
# the loop. With a commit in every pass, each message would wait for as many.
_PASADAS_ENTRE_LOTES = 8
_PAUSA_SI_OCUPADA = 0.001
_ESPERA_SI_OCUPADA = 20
_LECTORES, _LENTOS, _ESCRITURAS_COMPARTIDAS = 2, 4, 32
# Senders' writes get this long in one commit. If more wait, they rest for as long as they took,
# while play goes on. A longer rest would slow the sign-ins that follow a node's death.
_SEGUNDOS_COMPARTIDOS = 0.006
_DESCANSO_MAXIMO = 0.1


@dataclass(slots=True)
class _Trabajo:
    funcion: Callable[[], Any]
    futuro: "asyncio.Future[Any]"
    compartido: bool


@dataclass(slots=True)
class _Salida:
    valor: Any = None
    error: Exception | None = None


class ColaDeEscritura:
    def __init__(self) -> None:
        self._bucle = asyncio.get_running_loop()
        self._cola: list[_Trabajo] = []
        self._cola_compartida: list[_Trabajo] = []
        self._gasto_compartido = 0.0  # Seconds, in the last commit.
        self._descansan = False
        self._hay_trabajo = asyncio.Event()
        self._efectos: list[Callable[[], object]] = []
        self._lectores = ThreadPoolExecutor(_LECTORES, "lector")
        self._lectores_compartidos = ThreadPoolExecutor(_LECTORES, "compartido")
        self._cifrador = ThreadPoolExecutor(1, "cifrador")
        self._pensador = ThreadPoolExecutor(1, "pensador")
        self._lentos = ThreadPoolExecutor(_LENTOS, "lento")
        self._carril_de_lecturas = Carril(_LECTORES, self._bucle.time)
        self._carril_lento = Carril(_LENTOS, self._bucle.time)
        self._carril_de_escrituras = Carril(_ESCRITURAS_COMPARTIDAS, self._bucle.time)
        self._postgres = None if connection.vendor == "sqlite" else Postgres(self._bucle)
        # On a loop Django keeps a connection for each context, so all inline work shares this one.
        self._contexto = contextvars.Context()
        self._conexion = self._contexto.run(sql.fijar_la_conexion)
        self._sin_espera: Any = None
        if self._postgres is None:
            os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
            self._tarea = self._bucle.create_task(self._escribir_sin_fin())

    def escribir(
        self,
        funcion: Callable[[], _T],
        *,
        de: Iterable[sql.Cerrojo] | None = None,
        urgente: bool = False,
    ) -> "asyncio.Future[_T]":
        """Run `funcion` in a write transaction. The future completes once that has committed.

        A function that raises is rolled back alone. It must be brief. It may be run again, so it
        must touch only the database, and leave the rest to `tras_confirmar`.

        On SQLite, whatever is waiting shares one commit. On PostgreSQL, work that names its locks
        in `de` runs beside other such work, and `urgente` never waits for a thread.
        """
        if solicitante := SOLICITANTE.get():
            encolar = partial(self._encolar, de=de)
            turno = self._carril_de_escrituras.por_turno(solicitante, encolar, funcion)
            return self._bucle.create_task(turno)
        return self._encolar(funcion, de, urgente)

    def _encolar(
        self, funcion: Callable[[], _T], de: Iterable[sql.Cerrojo] | None, urgente: bool = False
    ) -> "asyncio.Future[_T]":
        if self._postgres:
            return self._postgres.escribir(funcion, de, urgente)
        futuro, compartido = self._bucle.create_future(), SOLICITANTE.get() is not None
        cola = self._cola_compartida if compartido else self._cola
        cola.append(_Trabajo(funcion, futuro, compartido))
        if not (compartido and self._descansan):
            self._hay_trabajo.set()
        return futuro

    def agrupar(self, guardar: Callable[[list[_F]], list[_T]], fila: _F) -> "asyncio.Future[_T]":
        """Write `fila` together with all that wait for the same `guardar`, and give its result.

        `guardar` takes no lock. On PostgreSQL it must be one statement, safe to send twice.
        """
        if self._postgres:
            return self._postgres.agrupar(guardar, fila)
        return self._encolar(lambda: guardar([fila])[0], None)

    def tras_confirmar(self, efecto: Callable[[], object]) -> None:
        """From inside `escribir`: run `efecto` on the event loop if, and once, the work commits."""
        efectos = self._postgres.efectos() if self._postgres else self._efectos
        transaction.on_commit(lambda: efectos.append(efecto))

    def leer(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        if solicitante := SOLICITANTE.get():
            empezar = partial(self._en_hilo, self._lectores_compartidos)
            turno = self._carril_de_lecturas.por_turno(solicitante, empezar, funcion)
            return self._bucle.create_task(turno)
        return self._en_hilo(self._lectores, funcion)

    def aparte(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        """For work that may take seconds: it gets threads that no quick command waits for."""
        solicitante = SOLICITANTE.get() or Solicitante("nodo")
        empezar = partial(self._en_hilo, self._lentos)
        return self._bucle.create_task(self._carril_lento.por_turno(solicitante, empezar, funcion))

    async def consultar(self, funcion: Callable[[], _T]) -> _T:
        """Like `leer`, for a look-up by key, which must not queue behind slow reads."""
        if self._postgres:
            return await self._postgres.consultar(funcion)
        return self._contexto.run(sql.reconectando, funcion)

    def cifrar(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        """For work that hashes passwords: it queues here, and holds up nothing else."""
        return self._en_hilo(self._cifrador, funcion)

    def pensar(self, funcion: Callable[[], _T]) -> "asyncio.Future[_T]":
        """For a bot's move. A second thread would only take the interpreter from the event loop."""
        return self._en_hilo(self._pensador, funcion)

    def _en_hilo(
        self, hilos: ThreadPoolExecutor, funcion: Callable[[], _T]
    ) -> "asyncio.Future[_T]":
        return self._bucle.run_in_executor(hilos, sql.reconectando, funcion)

    async def _escribir_sin_fin(self) -> None:
        while True:
            await self._hay_trabajo.wait()
            lote, salidas = await self._confirmar_en_el_bucle()
            hechos = lote[: len(salidas)]
            self._entregar(hechos, salidas)
            compartidos = sum(trabajo.compartido for trabajo in hechos)
            del self._cola[: len(hechos) - compartidos], self._cola_compartida[:compartidos]
            if compartidos and self._cola_compartida:
                self._descansan, descanso = True, min(self._gasto_compartido, _DESCANSO_MAXIMO)
                self._bucle.call_later(descanso, self._despertarlos)
            for _ in range(_PASADAS_ENTRE_LOTES):
                await asyncio.sleep(0)
            if not self._lote():
                self._hay_trabajo.clear()

    def _despertarlos(self) -> None:
        self._descansan = False
        self._hay_trabajo.set()

    def _lote(self) -> list[_Trabajo]:
        return self._cola[:_MAXIMO_POR_LOTE] + ([] if self._descansan else self._cola_compartida)

    async def _confirmar_en_el_bucle(self) -> tuple[list[_Trabajo], list[_Salida]]:
        limite = self._bucle.time() + _ESPERA_SI_OCUPADA
        while True:
            ultima_vez = self._bucle.time() > limite
            if ultima_vez or not self._la_tiene_otro():
                lote, inicio = self._lote(), perf_counter()
                salidas = self._contexto.run(self._confirmar_sin_esperar, lote)
                if ultima_vez or not _ocupada(salidas[0].error):
                    metricas.ESCRITURAS.anotar(perf_counter() - inicio)
                    return lote, salidas
            await asyncio.sleep(_PAUSA_SI_OCUPADA)

    def _la_tiene_otro(self) -> bool:
        """Asks the driver, since each error that Django wraps is left as cyclic garbage."""
        abierta = self._conexion.connection
        if abierta is not None and abierta is self._sin_espera:
            try:
                abierta.execute("BEGIN IMMEDIATE")
                abierta.rollback()
            except sqlite3.Error as error:
                return _ocupada(error)
        return False

    def _confirmar_sin_esperar(self, lote: list[_Trabajo]) -> list[_Salida]:
        abierta = self._conexion.connection
        if abierta is None or abierta is not self._sin_espera:
            with suppress(*sql.AVERIAS):  # `_confirmar` meets the same, and reports it.
                sql.ejecutar("PRAGMA busy_timeout = 0")
                self._sin_espera = self._conexion.connection
        with paso.PASO:
            return self._confirmar(lote)

    def _confirmar(self, lote: list[_Trabajo], uno_a_uno: bool = False) -> list[_Salida]:
        """What became of the batch, or of as much of it as was tried.

        Most batches have no refusal, so savepoints are paid for only on a second try.
        """
        try:
            with sql.transaccion(), sql.con_valores_fijos():
                caben = self._los_que_caben(lote)
                return [_aislar(t) if uno_a_uno else _Salida(t.funcion()) for t in caben]
        except sql.AVERIAS as error:
            if not _ocupada(error):
                sql.cerrar()
            return [_Salida(error=error)] * len(lote)
        except Exception as error:
            if len(lote) == 1:
                return [_Salida(error=error)]
        # If it fails even so, one of them spoils the commit itself, as a deferred constraint does.
        # Then the first goes alone, and the rest stay in the queue.
        return self._confirmar(lote[:1]) if uno_a_uno else self._confirmar(lote, uno_a_uno=True)

    def _los_que_caben(self, lote: list[_Trabajo]) -> Iterator[_Trabajo]:
        """All of play's work, which comes first, and senders' until their time is up."""
        yield from (trabajo for trabajo in lote if not trabajo.compartido)
        inicio = perf_counter()
        for trabajo in lote:
            if trabajo.compartido:
                try:
                    yield trabajo
                finally:
                    self._gasto_compartido = perf_counter() - inicio
                if self._gasto_compartido > _SEGUNDOS_COMPARTIDOS:
                    return

    def _entregar(self, lote: list[_Trabajo], salidas: list[_Salida]) -> None:
        for efecto in self._efectos:
            self._bucle.call_soon(efecto)
        self._efectos.clear()
        for trabajo, salida in zip(lote, salidas, strict=True):
            if trabajo.futuro.cancelled():
                continue
            if salida.error is None:
                trabajo.futuro.set_result(salida.valor)
            else:
                trabajo.futuro.set_exception(salida.error)


def _ocupada(error: BaseException | None) -> bool:
    """Another process holds SQLite's write lock."""
    codigo = getattr(error and (error.__cause__ or error), "sqlite_errorcode", 0)
    return codigo & 0xFF == sqlite3.SQLITE_BUSY


def _aislar(trabajo: _Trabajo) -> _Salida:
    try:
        with transaction.atomic():
            return _Salida(trabajo.funcion())
    except sql.AVERIAS:
        raise
    except Exception as error:
        return _Salida(error=error)
