"""Sharing a few places among senders, by what each one's work has cost lately.

Work that is done for a sender takes a place in a `Carril` first. Play and the node's own work have
no sender, and wait in none.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

_T = TypeVar("_T")
_SEMIVIDA = 1.0  # Seconds in which a sender's spending halves.
_GASTO_OLVIDADO = 0.001


class Solicitante(NamedTuple):
    quien: Hashable  # An account or an address. Each has the same share.
    cual: Hashable = None  # One of those behind it, who divide that share the same way.


# Whom the running task works for.
SOLICITANTE: ContextVar[Solicitante | None] = ContextVar("solicitante", default=None)


class _Gastos(dict[Hashable, float]):
    def __missing__(self, clave: Hashable) -> float:
        return 0.0


class Carril:
    """The next free place goes to whoever has spent least, and among equals to the first."""

    def __init__(self, plazas: int, reloj: Callable[[], float] = time.monotonic) -> None:
        self._libres = plazas
        self._reloj = reloj
        self._ultimo_olvido = reloj()
        self._gastos = _Gastos()
        self._esperan: dict[Hashable, dict[Solicitante, deque[asyncio.Future[None]]]] = {}

    async def por_turno(
        self,
        solicitante: Solicitante,
        empezar: Callable[[Callable[[], _T]], Awaitable[_T]],
        funcion: Callable[[], _T],
    ) -> _T:
        """Hand `funcion` to `empezar`, in its turn. The sender pays only for the time it runs."""
        coste = 0.0

        def medida() -> _T:
            nonlocal coste
            inicio = time.perf_counter()
            try:
                return funcion()
            finally:
                coste += time.perf_counter() - inicio

        await self.entrar(solicitante)
        try:
            return await empezar(medida)
        finally:
            self.salir(solicitante, coste)

    async def entrar(self, solicitante: Solicitante) -> None:
        if self._libres:
            self._libres -= 1
            return
        turno = asyncio.get_running_loop().create_future()
        suyos = self._esperan.setdefault(solicitante.quien, {})
        suyos.setdefault(solicitante, deque()).append(turno)
        try:
            await turno
        except asyncio.CancelledError:
            if not turno.cancelled():  # The place had just been given.
                self._ceder_la_plaza()
            raise

    def salir(self, solicitante: Solicitante, segundos: float) -> None:
        self._olvidar()
        self._gastos[solicitante.quien] += segundos
        self._gastos[solicitante] += segundos
        self._ceder_la_plaza()

    def _ceder_la_plaza(self) -> None:
        gasto = self._gastos.__getitem__
        while self._esperan:
            quien = min(self._esperan, key=gasto)
            suyos = self._esperan[quien]
            solicitante = min(suyos, key=gasto)
            turno = suyos[solicitante].popleft()
            if not suyos[solicitante]:
                del suyos[solicitante]
            if not suyos:
                del self._esperan[quien]
            if not turno.cancelled():
                turno.set_result(None)
                return
        self._libres += 1

    def _olvidar(self) -> None:
        if (semividas := (self._reloj() - self._ultimo_olvido) / _SEMIVIDA) >= 1:
            self._ultimo_olvido, factor = self._reloj(), 0.5**semividas
            restos = ((clave, gasto * factor) for clave, gasto in self._gastos.items())
            self._gastos = _Gastos(resto for resto in restos if resto[1] > _GASTO_OLVIDADO)
