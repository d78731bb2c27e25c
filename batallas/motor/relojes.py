"""A battle's clocks. Pure: the time is passed in.

The turn's clock and each player's time to come back run independently. A fault of the server's
starts them again. The turn waits for a player whom the server cut off, and both stop while it has
left nobody connected.
"""

import math
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

SEGUNDOS_DE_GRACIA = 15
SEGUNDOS_DE_PRORROGA = 2
SEGUNDOS_DE_PAUSA = 600


class Ritmo(NamedTuple):
    """The clocks that a battle's starter gives it, in seconds."""

    turno: int
    dirigida: bool = False  # Its starter may pause it or end it: see `dirigidos`.
    limite: int = 0  # For a directed one: see `limite`. With 0 it has none.


class Conexion(Enum):
    PRESENTE = "presente"
    AUSENTE = "ausente"  # The player left.
    CORTADA = "cortada"  # The player's node died.


class Plazo(Enum):
    TURNO = "turno"
    GRACIA = "gracia"
    PAUSA = "pausa"  # With nobody there. The battle is void.
    # Only in `dirigidos`.
    LIMITE = "limite"
    ESPERA = "espera"


class Vencimiento(NamedTuple):
    cuando: float
    plazo: Plazo
    lado: int = 0  # Whose time to come back it is.


class Relojes:
    """`conexiones` has an entry for each side that is a person."""

    __slots__ = ("_conexiones", "_fuera_desde", "_pausa_desde", "_tiempo_turno", "turno_desde")

    def __init__(self, tiempo_turno: int, conexiones: Mapping[int, Conexion], ahora: float) -> None:
        self._tiempo_turno = tiempo_turno
        self.turno_desde = ahora
        self._conexiones = conexiones
        self._fuera_desde = {n: ahora for n, c in conexiones.items() if c is not Conexion.PRESENTE}
        self._pausa_desde = None if Conexion.PRESENTE in conexiones.values() else ahora

    def nuevo_turno(self, ahora: float) -> None:
        self.turno_desde = ahora

    def actualizar(self, conexiones: Mapping[int, Conexion], ahora: float) -> None:
        for lado, conexion in conexiones.items():
            antes = self._conexiones[lado]
            if conexion is not antes and Conexion.CORTADA in (antes, conexion):
                self.turno_desde = ahora
            if conexion is Conexion.PRESENTE:
                self._fuera_desde.pop(lado, None)
            else:
                self._fuera_desde.setdefault(lado, ahora)
        self._conexiones = conexiones
        if self._pausa_desde is None:
            if (
                len(self._fuera_desde) == len(conexiones)
                and Conexion.CORTADA in conexiones.values()
            ):
                self._pausa_desde = ahora
        elif Conexion.PRESENTE in conexiones.values():
            self._pausa_desde = None
            self.perdonar(ahora)

    def perdonar(self, averia: float) -> None:
        """The server was at fault until `averia`, so no clock counts from before then."""
        self.turno_desde = max(self.turno_desde, averia)
        for lado, desde in self._fuera_desde.items():
            self._fuera_desde[lado] = max(desde, averia)

    def prorrogar(self, lado: int, ahora: float) -> None:
        """That side's time to come back has run out while its sign-in waits its turn."""
        self._fuera_desde[lado] = ahora + SEGUNDOS_DE_PRORROGA - SEGUNDOS_DE_GRACIA

    def proximo(self) -> Vencimiento:
        if self._pausa_desde is not None:
            return Vencimiento(self._pausa_desde + SEGUNDOS_DE_PAUSA, Plazo.PAUSA)
        fin_del_turno = math.inf if self._espera else self.turno_desde + self._tiempo_turno
        proximo = Vencimiento(fin_del_turno, Plazo.TURNO)
        for lado, desde in self._fuera_desde.items():
            if desde + SEGUNDOS_DE_GRACIA < proximo.cuando:
                proximo = Vencimiento(desde + SEGUNDOS_DE_GRACIA, Plazo.GRACIA, lado)
        return proximo

    @property
    def _espera(self) -> bool:
        """Finding another node can take a player longer than a short turn lasts."""
        return bool(self._fuera_desde) and Conexion.CORTADA in self._conexiones.values()

    def segundos_de_turno(self, ahora: float) -> float:
        if self._espera:
            return self._tiempo_turno
        return round(max(0.0, self.turno_desde + self._tiempo_turno - ahora), 1)

    def segundos_de_gracia(self, lado: int, ahora: float) -> float:
        return round(max(0.0, self._fuera_desde[lado] + SEGUNDOS_DE_GRACIA - ahora), 1)
