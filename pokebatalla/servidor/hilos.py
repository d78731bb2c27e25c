"""Which thread runs a request's view, and so which database connection it uses.

Django gives each request a new thread unless the caller is already in a `ThreadSensitiveContext`.
Opening a connection costs more than most pages, so requests that read take turns at a few threads.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from contextvars import Context

from asgiref.sync import ThreadSensitiveContext, sync_to_async

from nucleo.bd import sql


class Hilos:
    """It keeps as many as were ever in use at once, so the caller must limit that."""

    def __init__(self) -> None:
        self._libres: list[Context] = []
        self._abiertos = AsyncExitStack()  # They last as long as the process.

    async def en_uno_fijo(self, peticion: Awaitable[None]) -> None:
        """It sets the thread's variables in the caller's context, so give each request its own."""
        hilo = self._libres.pop() if self._libres else await self._otro()
        for variable, valor in hilo.items():
            variable.set(valor)
        try:
            await peticion
        finally:
            self._libres.append(hilo)

    async def _otro(self) -> Context:
        hilo = Context()
        abrir = self._abiertos.enter_async_context(ThreadSensitiveContext())
        await asyncio.create_task(abrir, context=hilo)
        return hilo


async def en_uno_nuevo(peticion: Awaitable[None]) -> None:
    """For requests that write: any number of sign-ins may be waiting, each in its thread."""
    async with ThreadSensitiveContext():
        try:
            await peticion
        finally:
            await sync_to_async(sql.cerrar)()
