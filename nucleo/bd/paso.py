"""Threads stand aside while the event loop commits to SQLite.

The loop lets go of the interpreter several times in each statement, and a busy thread then keeps
it for a millisecond. All that time the loop has the only write lock, so the other node waits too.
"""

import threading
from collections.abc import Callable
from typing import Any

# Held by the loop while it commits.
PASO = threading.RLock()
# The loop may need a lock that the waiting thread holds.
_ESPERA_MAXIMA = 0.02


def ceder() -> None:
    """Before each statement, in any thread."""
    if PASO.acquire(timeout=_ESPERA_MAXIMA):
        PASO.release()


def al_conectar(connection: Any, **_: Any) -> None:
    """Has the ORM's statements call `ceder`."""
    if _tras_ceder not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _tras_ceder)


def _tras_ceder(ejecutar: Callable[..., Any], *sentencia: Any) -> Any:
    ceder()
    return ejecutar(*sentencia)
