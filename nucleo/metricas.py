"""What a node times, for `/metricas`. Noting a time takes no lock, since every turn does it."""

from bisect import bisect_left

LIMITES = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Tiempos:
    __slots__ = ("cuentas", "suma")

    def __init__(self) -> None:
        self.cuentas = [0] * (len(LIMITES) + 1)  # Up to each limit, and past the last.
        self.suma = 0.0

    def anotar(self, segundos: float) -> None:
        self.cuentas[bisect_left(LIMITES, segundos)] += 1
        self.suma += segundos


TURNOS = Tiempos()
ESCRITURAS = Tiempos()
