"""Showing how a long import is going."""

import time
from collections.abc import Callable


class Progreso:
    """An `Informe.avance` that stays quiet during a short import, and then speaks at intervals."""

    def __init__(
        self,
        decir: Callable[[str], object],
        cada: float = 1.0,
        reloj: Callable[[], float] = time.monotonic,
    ) -> None:
        self._decir, self._cada, self._reloj = decir, cada, reloj
        self._proximo = reloj() + cada

    def __call__(self, etapa: str, hechos: int, total: int) -> None:
        if (ahora := self._reloj()) >= self._proximo:
            self._proximo = ahora + self._cada
            self._decir(f"{etapa}: {hechos} de {total} ({100 * hechos // total} %)")
