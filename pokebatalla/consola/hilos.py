"""Blocking calls that Ctrl-C need not wait for."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


async def en_hilo(funcion: Callable[[], _T]) -> _T:
    """Like `asyncio.to_thread`, but the program can end while the call is still blocked."""
    resultado: Future[_T] = Future()
    resultado.set_running_or_notify_cancel()

    def correr() -> None:
        try:
            resultado.set_result(funcion())
        except Exception as error:
            resultado.set_exception(error)

    threading.Thread(target=correr, daemon=True).start()
    return await asyncio.wrap_future(resultado)
