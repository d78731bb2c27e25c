"""Where the player's battle stands, as of the last event drawn."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from batallas.motor.limite import SEGUNDOS_LIBRES
from nucleo.mensajes.batalla import (
    EventoEstado,
    EventoInicio,
    EventoTurno,
    Reloj,
    Tiempos,
    TurnoAbierto,
)

# Signs of one server fault keep coming for this long: the socket, the battle's owner, the clock.
DURACION_DE_UNA_AVERIA = 20.0


@dataclass
class Marcador:
    reloj: Callable[[], float] = time.monotonic
    # The last view received, or None outside a battle.
    vista: TurnoAbierto | None = None
    nodo: str = ""
    tiempo_turno: float = 20
    elegido: bool = False
    # The last battle that this console saw end.
    terminada: int | None = None
    # What the server last said of the clocks, and when.
    _tiempos: Tiempos = field(default_factory=lambda: Tiempos(segundos=0))
    _desde: float = 0.0
    _eligio: float | None = None  # How long after that the player chose.
    _averia: float = -math.inf
    # Rows of chat drawn since the board.
    filas_de_charla: int = 0

    @property
    def id_batalla(self) -> int | None:
        return self.vista["id_batalla"] if self.vista else None

    @property
    def turno(self) -> int | None:
        return self.vista["turno"] if self.vista else None

    @property
    def segundos(self) -> int:
        return max(0, math.ceil(self._tiempos["segundos"] - self._pasados))

    @property
    def parado(self) -> str | None:
        return self._tiempos.get("parado")

    @property
    def restante(self) -> Reloj | None:
        """Of a battle with a limit. Only whoever is known to be thinking spends their bank."""
        if (reloj := self._tiempos.get("reloj")) is None:
            return None
        pensado = max(0.0, min(self._pasados, self._tiempos["segundos"]) - SEGUNDOS_LIBRES)
        espera = self._eligio is not None or not (self.vista and self.vista["acciones"])
        propio = pensado if not espera else min(pensado, (self._eligio or 0) - SEGUNDOS_LIBRES)
        return {
            "limite": max(0.0, reloj["limite"] - self._pasados),
            "propio": max(0.0, reloj["propio"] - max(0.0, propio)),
            "rival": max(0.0, reloj["rival"] - pensado * espera),
        }

    @property
    def _pasados(self) -> float:
        return 0.0 if self.parado else self.reloj() - self._desde

    def elegir(self) -> None:
        self.elegido, self._eligio = True, self._pasados

    def ver(self, evento: EventoInicio | EventoEstado | EventoTurno) -> None:
        self.vista, self.elegido, self.filas_de_charla = evento, False, 0
        if evento["evento"] != "turno":
            self.nodo, self.tiempo_turno = evento["nodo"], evento["tiempo_turno"]
            self.elegido = evento["elegido"]
        self.poner_reloj(evento)

    def poner_reloj(self, tiempos: Tiempos) -> None:
        self._tiempos, self._desde = tiempos, self.reloj()
        self._eligio = 0.0 if self.elegido else None

    def terminar(self, id_batalla: int) -> None:
        self.terminada = id_batalla
        if self.id_batalla == id_batalla:
            self.vista = None

    def averia_nueva(self) -> bool:
        """Note a sign of a server fault. True only for the first, which is the one to announce."""
        nueva = self.reloj() - self._averia > DURACION_DE_UNA_AVERIA
        self._averia = self.reloj()
        return nueva

    def averia_superada(self) -> None:
        self._averia = -math.inf


def minutos(segundos: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(segundos), 60))
