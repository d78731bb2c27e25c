"""The clocks of a battle that its starter directs: it may stop them, or end it. Pure.

Such a battle may have a limit too, and then each side has its own time for a decision.
"""

import math
from collections.abc import Mapping
from enum import StrEnum

from batallas.motor.estado import LADOS, Accion, Desenlace, Jugada
from batallas.motor.limite import Saldo
from batallas.motor.relojes import SEGUNDOS_DE_GRACIA, Conexion, Plazo, Relojes, Vencimiento

SEGUNDOS_DE_PACIENCIA = 60
_HOLGURA = 0.001  # An alarm may ring that much before its time.
Elecciones = tuple[Jugada | None, Jugada | None]


class Mando(StrEnum):
    """What the starter has ordered. The values are stored."""

    SEGUIR = "seguir"
    ESPERAR = "esperar"  # While a player is away the clocks stop, for a minute in all.
    PAUSAR = "pausar"
    SOLTAR = "soltar"  # Nobody directs it any more.
    DECIDIR = "decidir"  # End it now, as at the limit.
    ANULAR = "anular"
    # One of its players ended it. That player loses if behind in health, and otherwise it is void.
    CORTA_UNO = "corta_uno"
    CORTA_OTRO = "corta_otro"

    @property
    def termina(self) -> bool:
        return self in (Mando.DECIDIR, Mando.ANULAR, *CORTES)


CORTES = Mando.CORTA_UNO, Mando.CORTA_OTRO  # By side.


class RelojesDirigidos(Relojes):
    __slots__ = ("_ordenado", "_paciencia", "_parados_desde", "_piensan", "mando", "saldo")

    def __init__(
        self,
        tiempo_turno: int,
        conexiones: Mapping[int, Conexion],
        ahora: float,
        saldo: Saldo | None,
        elecciones: Elecciones,
    ) -> None:
        super().__init__(tiempo_turno, conexiones, ahora)
        self.saldo, self.mando, self._ordenado = saldo, Mando.SEGUIR, ahora
        self._parados_desde: float | None = None
        self._paciencia: float = SEGUNDOS_DE_PACIENCIA
        self._piensan = [lado for lado in LADOS if elecciones[lado] is None]

    # What happens.

    def abrir_turno(self, elecciones: Elecciones, ahora: float) -> None:
        self.nuevo_turno(self._hora(ahora))
        self._piensan = [lado for lado in LADOS if elecciones[lado] is None]

    def anotar(self, elecciones: Elecciones, ahora: float) -> None:
        """Charge each new choice to its bank and, if they complete it, the turn to the limit."""
        nuevos = [lado for lado in self._piensan if elecciones[lado] is not None]
        self._piensan = [lado for lado in self._piensan if lado not in nuevos]
        if saldo := self.saldo:
            segundos = self._pasados(ahora)
            for lado in nuevos:
                eligio = elecciones[lado] is not Accion.TIEMPO_AGOTADO
                pensados = min(segundos, self._plazo(lado))
                saldo = saldo.pensar(lado, pensados).decidir(lado, eligio=eligio)
            self.saldo = saldo if self._piensan else saldo.pasar(segundos)

    def mandar(self, mando: Mando, ahora: float) -> None:
        """A pause forgives the time since anyone left, and any abandonment that was coming."""
        if mando is self.mando:
            return
        if mando is Mando.PAUSAR:
            saldo = self.saldo_a_las(min([self._hora(ahora), *self._fuera_desde.values()]))
            self.saldo = saldo and saldo.sin_plantones()
        if Mando.PAUSAR in (mando, self.mando):
            self._parados_desde, self._paciencia = None, SEGUNDOS_DE_PACIENCIA
            self._pausa_desde = self._pausa_desde and ahora
            self.perdonar(ahora)
        self.mando, self._ordenado = mando, ahora
        self._parar_o_seguir(ahora)

    def actualizar(self, conexiones: Mapping[int, Conexion], ahora: float) -> None:
        super().actualizar(conexiones, self._hora(ahora))
        self._parar_o_seguir(ahora)

    def perdonar(self, averia: float) -> None:
        super().perdonar(self._hora(averia))

    # What they read.

    @property
    def parados(self) -> bool:
        return self._parados_desde is not None

    def proximo(self) -> Vencimiento:
        if self.mando.termina:
            plazo = Plazo.PAUSA if self.mando is Mando.ANULAR else Plazo.LIMITE
            return Vencimiento(self._ordenado, plazo)
        if self._parados_desde is not None:
            espera = math.inf if self.mando is Mando.PAUSAR else self._paciencia
            return Vencimiento(self._parados_desde + espera, Plazo.ESPERA)
        if len(self._fuera_desde) == len(LADOS) and self.mando is not Mando.SOLTAR:
            # Neither wins for having left last. If many have left, the starter stops the clocks.
            return Vencimiento(max(self._fuera_desde.values()) + SEGUNDOS_DE_GRACIA, Plazo.PAUSA)
        proximo = super().proximo()
        if self.saldo is None or self._espera or proximo.plazo is Plazo.PAUSA:
            return proximo
        limite = Vencimiento(self.turno_desde + self.saldo.limite, Plazo.LIMITE)
        turnos = (Vencimiento(self._fin(lado), Plazo.TURNO) for lado in self._piensan)
        return min(limite, *turnos, proximo, key=lambda vencimiento: vencimiento.cuando)

    def agotados(self, ahora: float) -> list[int]:
        """The sides whose time for this decision is up."""
        return [lado for lado in self._piensan if self._fin(lado) <= ahora + _HOLGURA]

    def planton(self) -> Desenlace | None:
        prorroga = SEGUNDOS_DE_PACIENCIA if self.mando is Mando.ESPERAR else 0
        return self.saldo.planton(prorroga) if self.saldo else None

    def saldo_a_las(self, ahora: float) -> Saldo | None:
        """With the open turn charged so far."""
        if (saldo := self.saldo) is None:
            return None
        segundos = self._pasados(ahora)
        for lado in self._piensan:
            saldo = saldo.pensar(lado, min(segundos, self._plazo(lado)))
        return saldo.pasar(segundos)

    def segundos_de(self, lado: int, ahora: float) -> float:
        """Left of that side's decision or, once it has none to make, of its rival's."""
        quien = lado if lado in self._piensan else 1 - lado
        return round(max(0.0, self._plazo(quien) - self._pasados(ahora)), 1)

    def segundos_de_gracia(self, lado: int, ahora: float) -> float:
        gracia = super().segundos_de_gracia(lado, self._hora(ahora))
        if self._parados_desde is None or self.mando is Mando.PAUSAR:
            return gracia
        return round(gracia + max(0.0, self._parados_desde + self._paciencia - ahora), 1)

    def _hora(self, ahora: float) -> float:
        return ahora if self._parados_desde is None else min(ahora, self._parados_desde)

    def _pasados(self, ahora: float) -> float:
        return 0.0 if self._espera else max(0.0, self._hora(ahora) - self.turno_desde)

    def _plazo(self, lado: int) -> float:
        return self.saldo.plazo(lado, self._tiempo_turno) if self.saldo else self._tiempo_turno

    def _fin(self, lado: int) -> float:
        return self.turno_desde + self._plazo(lado)

    def _parar_o_seguir(self, ahora: float) -> None:
        parados = 0.0 if self._parados_desde is None else ahora - self._parados_desde
        aguarda = self.mando is Mando.ESPERAR and parados + _HOLGURA < self._paciencia
        if self.mando is Mando.PAUSAR or (aguarda and self._fuera_desde):
            self._parados_desde = self._hora(ahora)
        elif self._parados_desde is not None:
            self._parados_desde, self._paciencia = None, self._paciencia - parados
            self.turno_desde += parados
            for lado in self._fuera_desde:
                self._fuera_desde[lado] += parados
