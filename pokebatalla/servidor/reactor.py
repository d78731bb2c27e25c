"""The event loop that daphne runs on."""

import asyncio
import sys
from typing import Any

from twisted.internet import main
from twisted.internet.asyncioreactor import AsyncioSelectorReactor

_Reactor: Any = AsyncioSelectorReactor


class ReactorSinEspera(_Reactor):  # type: ignore[misc]
    """Tries a write before asking whether the socket has room, since it nearly always has.

    Twisted asks first, which costs every message three system calls and a pass of the loop.
    """

    def __init__(self, bucle: asyncio.AbstractEventLoop) -> None:
        self._bucle = bucle
        self._por_escribir: dict[Any, None] = {}
        super().__init__(bucle)

    def addReader(self, reader: Any) -> None:
        """Without the logging context that Twisted builds for every read, and daphne discards."""
        if reader not in self._readers:
            self._bucle.add_reader(reader.fileno(), self._readOrWrite, reader, True)
            self._readers[reader] = reader.fileno()

    def addWriter(self, writer: Any) -> None:
        if not self._por_escribir:
            # Two passes on, so that a turn's result and the reply that follows it share a packet.
            self._bucle.call_soon(self._bucle.call_soon, self._escribir)
        self._por_escribir[writer] = None

    def removeWriter(self, writer: Any) -> None:
        self._por_escribir.pop(writer, None)
        if writer in self._writers:
            super().removeWriter(writer)

    def _escribir(self) -> None:
        while self._por_escribir:
            for writer in list(self._por_escribir):
                if writer in self._por_escribir:
                    self._readOrWrite(writer, False)  # It calls `removeWriter` if all went out.
                if writer in self._por_escribir:
                    del self._por_escribir[writer]
                    super().addWriter(writer)


def instalar() -> None:
    if sys.platform == "win32":
        bucle = asyncio.SelectorEventLoop()
    else:
        import uvloop

        bucle = uvloop.new_event_loop()
    asyncio.set_event_loop(bucle)
    main.installReactor(ReactorSinEspera(bucle))  # type: ignore[no-untyped-call]
