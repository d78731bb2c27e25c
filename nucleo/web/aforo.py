"""How many HTTP requests a node works on at once. The rest wait their turn, shared fairly.

Each has a thread and a database connection. Many would use up PostgreSQL's connections, and take
the interpreter from the event loop.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar

from django.db import connection

from nucleo.carril import Carril, Solicitante
from nucleo.errores import ErrorDeJuego

_ceder: ContextVar[Callable[[], object] | None] = ContextVar("ceder", default=None)


class Aforo:
    def __init__(self, plazas: int, maximo_en_espera: int) -> None:
        """`maximo_en_espera` is for each address, so that one cannot have the others refused."""
        self._en_espera = Counter[Hashable]()
        self._maximo_en_espera = maximo_en_espera
        self._carril = Carril(plazas)

    @property
    def en_espera(self) -> int:
        return self._en_espera.total()

    @asynccontextmanager
    async def plaza(self, solicitante: Solicitante) -> AsyncIterator[None]:
        quien = solicitante.quien
        if self._en_espera[quien] >= self._maximo_en_espera:
            raise ErrorDeJuego(
                "servidor_saturado",
                "El servidor tiene demasiadas peticiones en espera. Repite en unos segundos.",
                503,
            )
        self._en_espera[quien] += 1
        try:
            await self._carril.entrar(solicitante)
        finally:
            self._en_espera[quien] -= 1
            if not self._en_espera[quien]:
                del self._en_espera[quien]
        bucle, ocupada, inicio = asyncio.get_running_loop(), True, time.monotonic()

        def soltar() -> None:
            nonlocal ocupada
            if ocupada:
                ocupada = False
                self._carril.salir(solicitante, time.monotonic() - inicio)

        antes = _ceder.set(lambda: bucle.call_soon_threadsafe(soltar))
        try:
            yield
        finally:
            _ceder.reset(antes)
            soltar()


def ceder() -> None:
    """From a view that is about to wait in a queue of its own: let the next request in."""
    if (soltar := _ceder.get()) and not connection.in_atomic_block:
        connection.close()
        soltar()
