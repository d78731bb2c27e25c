"""Where the player's battle stands, as of the last event drawn."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from nucleo.mensajes.batalla import EventoEstado, EventoInicio, EventoTurno, TurnoAbierto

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
    _limite: float = 0.0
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
        return max(0, math.ceil(self._limite - self.reloj()))

    def ver(self, evento: EventoInicio | EventoEstado | EventoTurno) -> None:
        self.vista, self.elegido, self.filas_de_charla = evento, False, 0
        if evento["evento"] != "turno":
            self.nodo, self.tiempo_turno = evento["nodo"], evento["tiempo_turno"]
            self.elegido = evento["elegido"]
        self.poner_reloj(evento["segundos"])

    def poner_reloj(self, segundos: float | None) -> None:
        self._limite = self.reloj() + (self.tiempo_turno if segundos is None else segundos)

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
