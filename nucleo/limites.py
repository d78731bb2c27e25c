"""A token bucket, with the clock passed in."""


class Cubeta:
    """Allows a burst of `rafaga`, then `por_segundo`."""

    __slots__ = ("_fichas", "_momento", "_por_segundo", "_rafaga")

    def __init__(self, rafaga: int, por_segundo: float, ahora: float) -> None:
        self._rafaga = rafaga
        self._por_segundo = por_segundo
        self._fichas = float(rafaga)
        self._momento = ahora

    def admite(self, ahora: float) -> bool:
        self._rellenar(ahora)
        if self._fichas < 1:
            return False
        self._fichas -= 1
        return True

    def gastar(self, cantidad: int, ahora: float) -> None:
        """For what is known only afterwards. It may leave a debt."""
        self._rellenar(ahora)
        self._fichas -= cantidad

    def segundos_de_deuda(self, ahora: float) -> float:
        self._rellenar(ahora)
        return max(0.0, -self._fichas / self._por_segundo)

    def _rellenar(self, ahora: float) -> None:
        ganadas = (ahora - self._momento) * self._por_segundo
        self._fichas = min(self._rafaga, self._fichas + ganadas)
        self._momento = ahora
