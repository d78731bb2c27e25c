"""How far the files are behind the database, as seen from any machine."""

import time
from collections.abc import Callable

from nucleo.bd import sql

_PENDIENTES = """
    SELECT nombre, firma FROM nucleo_estadodearchivo a
    WHERE EXISTS (SELECT 1 FROM nucleo_revision WHERE archivo = a.nombre AND pendiente)
"""


class Atraso:
    """A change carries no time, so it counts from the first look that found it waiting."""

    def __init__(self, reloj: Callable[[], float] = time.monotonic) -> None:
        self._reloj = reloj
        self._desde: dict[tuple[str, str], float] = {}

    def mirar(self) -> None:
        """An export changes its file's signature, which starts the count again."""
        ahora = self._reloj()
        self._desde = {visto: self._desde.get(visto, ahora) for visto in sql.filas(_PENDIENTES)}

    @property
    def segundos(self) -> float:
        ahora = self._reloj()
        return ahora - min(self._desde.values(), default=ahora)
