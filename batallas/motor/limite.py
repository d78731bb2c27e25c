"""A battle's limit and its players' banks. Pure: all times are lengths, in seconds."""

from fractions import Fraction
from typing import NamedTuple

import orjson

from batallas.motor.estado import LADOS, NULA, Accion, Desenlace, Motivo, Posicion

FORMATO = 1
LIMITE_MINIMO, LIMITE_MAXIMO = 10, 3600
PARTE_DEL_BANCO = 2 / 5
SEGUNDOS_LIBRES = 4
PLANTONES_PARA_PERDER = 3
SEGUNDOS_DE_PLANTON = 45


class Cuenta(NamedTuple):
    """One player's time."""

    banco: float
    plantones: int = 0  # Decisions in a row with no choice.
    callado_desde: float = 0.0  # What was left of the limit when the first of those opened.


class Saldo(NamedTuple):
    """What is left. `limite` is as of the open turn's start, and so is the bank of a side that
    has not chosen: if a fault starts the turn again, nothing has to be given back."""

    limite: float
    cuentas: tuple[Cuenta, Cuenta]

    @classmethod
    def inicial(cls, limite: int) -> "Saldo":
        return cls(limite, (Cuenta(limite * PARTE_DEL_BANCO),) * 2)

    def plazo(self, lado: int, tiempo_turno: int) -> float:
        """How long that side's next decision may last."""
        return min(tiempo_turno, SEGUNDOS_LIBRES + self.cuentas[lado].banco)

    def pensar(self, lado: int, segundos: float) -> "Saldo":
        cuenta = self.cuentas[lado]
        banco = max(0.0, cuenta.banco - max(0.0, segundos - SEGUNDOS_LIBRES))
        return self._con(lado, cuenta._replace(banco=banco))

    def decidir(self, lado: int, *, eligio: bool) -> "Saldo":
        banco, plantones, desde = self.cuentas[lado]
        if eligio:
            return self._con(lado, Cuenta(banco))
        return self._con(lado, Cuenta(banco, plantones + 1, desde if plantones else self.limite))

    def pasar(self, segundos: float) -> "Saldo":
        return self._replace(limite=max(0.0, self.limite - segundos))

    def sin_plantones(self) -> "Saldo":
        uno, otro = (Cuenta(cuenta.banco) for cuenta in self.cuentas)
        return Saldo(self.limite, (uno, otro))

    def planton(self, prorroga: float = 0) -> Desenlace | None:
        """Between two turns: the ending, if anyone has stopped choosing for too long."""
        siguen = [
            lado
            for lado, (_, plantones, desde) in enumerate(self.cuentas)
            if plantones < PLANTONES_PARA_PERDER
            or round(desde - self.limite, 1) < SEGUNDOS_DE_PLANTON + prorroga
        ]
        if len(siguen) == len(LADOS):
            return None
        return Desenlace(Motivo.ABANDONO, siguen[0]) if siguen else NULA

    def _con(self, lado: int, cuenta: Cuenta) -> "Saldo":
        uno, otro = self.cuentas
        return Saldo(self.limite, (uno, cuenta) if lado else (cuenta, otro))


def parte_de_salud(estado: Posicion, lado: int) -> Fraction:
    """A side that has not picked its team has lost none."""
    maxima = sum(pokemon.salud_maxima for pokemon in estado.instantanea.equipos[lado])
    return Fraction(sum(estado.salud[lado]), maxima) if maxima else Fraction(1)


def por_salud(estado: Posicion, saldo: Saldo | None) -> Desenlace:
    """The higher share of health wins, then the fuller bank, to the tenth that players see."""
    uno, otro = (
        (parte_de_salud(estado, lado), round(saldo.cuentas[lado].banco, 1) if saldo else 0)
        for lado in LADOS
    )
    return NULA if uno == otro else Desenlace(Motivo.TIEMPO, 0 if uno > otro else 1)


def plantones(jugadas: str, lado: int) -> int:
    """How many decisions in a row, at the end of this log, that side has let run out."""
    suyas = jugadas[lado::2].replace(Accion.ESPERAR.letra, "").rstrip(".")
    return len(suyas) - len(suyas.rstrip(Accion.TIEMPO_AGOTADO.letra))


def escribir(saldo: Saldo, hora: float | None) -> str:
    """`hora` is the Unix time at which the open turn started, or None if the clocks are stopped."""
    documento = {"formato": FORMATO, "limite": saldo.limite, "cuentas": saldo.cuentas, "hora": hora}
    return orjson.dumps(documento, default=tuple).decode()


def leer(texto: str) -> tuple[Saldo, float | None]:
    documento = orjson.loads(texto)
    uno, otro = (Cuenta(*cuenta) for cuenta in documento["cuentas"])
    return Saldo(documento["limite"], (uno, otro)), documento["hora"]
