"""The cap on a search."""

import time
from collections.abc import Callable

ESTADOS = 150_000
SEGUNDOS = 3.0
_RESPIRO = 0.0005


class Agotado(Exception):
    """The cap was reached, so the answer is unknown."""


class Presupuesto:
    """Time is this thread's processor time, so a busy machine gives the same answers."""

    def __init__(
        self,
        estados: int = ESTADOS,
        segundos: float = SEGUNDOS,
        reloj: Callable[[], float] = time.thread_time,
    ) -> None:
        self.gastados = 0
        self._estados = estados
        self._reloj = reloj
        self._respiro = reloj()
        self._limite = self._respiro + segundos

    def gastar(self, estados: int = 1) -> None:
        self.gastados += estados
        ahora = self._reloj()
        if self.gastados > self._estados or ahora > self._limite:
            raise Agotado
        if ahora - self._respiro > _RESPIRO:
            # Left alone, this thread keeps the GIL 5 ms at a time, and the node's event loop
            # would wait that long after each of its system calls.
            time.sleep(0)
            self._respiro = self._reloj()
