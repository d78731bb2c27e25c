"""How many HTTP requests a node works on at once. The rest wait their turn.

Each has a thread and a database connection. Many would use up PostgreSQL's connections, and take
the interpreter from the event loop.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar

from django.db import connection

from nucleo.errores import ErrorDeJuego

_ceder: ContextVar[Callable[[], object] | None] = ContextVar("ceder", default=None)


class Aforo:
    def __init__(self, plazas: int, maximo_en_espera: int) -> None:
        self.en_espera = 0
        self._maximo_en_espera = maximo_en_espera
        self._plazas = asyncio.Semaphore(plazas)

    @asynccontextmanager
    async def plaza(self) -> AsyncIterator[None]:
        if self.en_espera >= self._maximo_en_espera:
            raise ErrorDeJuego(
                "servidor_saturado",
                "El servidor tiene demasiadas peticiones en espera. Repite en unos segundos.",
                503,
            )
        self.en_espera += 1
        try:
            await self._plazas.acquire()
        finally:
            self.en_espera -= 1
        bucle, ocupada = asyncio.get_running_loop(), True

        def soltar() -> None:
            nonlocal ocupada
            if ocupada:
                ocupada = False
                self._plazas.release()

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
