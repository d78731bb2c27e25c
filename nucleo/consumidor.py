"""A Channels consumer that is cheap enough for the turn path."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name
from channels.exceptions import StopConsumer


class ConsumidorDirecto(AsyncConsumer):
    """Reads only its own `receive`, and dispatches without leaving the event loop.

    The stock consumer also opens a layer channel of its own, makes a task for each message, and
    hops to a shared thread before each handler to close database connections that these consumers
    never open.
    """

    async def __call__(self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Any) -> None:
        self.scope = scope
        self.base_send = send
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    def dispatch(self, message: dict[str, Any]) -> Any:
        return getattr(self, _manejador(message["type"]))(message)


@cache
def _manejador(tipo: str) -> str:
    return get_handler_name({"type": tipo})
