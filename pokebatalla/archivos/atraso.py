"""How far the files are behind the database, as seen from any machine."""

import time
from collections.abc import Callable

from pokebatalla.archivos import sentencias


class Atraso:
    """A change carries no time, so it counts from the first look that found it waiting."""

    def __init__(self, reloj: Callable[[], float] = time.monotonic) -> None:
        self._reloj = reloj
        self._desde: dict[tuple[str, str], float] = {}

    def mirar(self) -> None:
        """An export changes its file's signature, which starts the count again."""
        ahora = self._reloj()
        vistos = [(nombre, firma) for nombre, firma, pendiente in sentencias.estados() if pendiente]
        self._desde = {visto: self._desde.get(visto, ahora) for visto in vistos}

    @property
    def segundos(self) -> float:
        ahora = self._reloj()
        return ahora - min(self._desde.values(), default=ahora)
