"""What a marking has found so far: one bot's wins against each rival, and its faults."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import TypeAdapter

from batallas.bots import DIFICULTADES
from taller import cuentas, niveles, ring
from taller.fuente import Bot, Falta
from taller.partidas import Partida, Reglas

COLUMNAS = (
    *(rival + cifra for rival in DIFICULTADES for cifra in ("", "_desde", "_hasta")),
    *("nivel", "fallo"),
)
_MAXIMO_DE_SITIOS = 20


@dataclass
class Saldo:
    partidas: int = 0
    victorias: int = 0

    @property
    def parte(self) -> float:
        return self.victorias / self.partidas

    @property
    def intervalo(self) -> tuple[float, float]:
        return cuentas.intervalo(self.victorias, self.partidas)


@dataclass
class Fallo:
    """The first fault at one line, and how many battles that line has lost."""

    falta: Falta
    veces: int = 0


@dataclass
class Balance:
    rivales: dict[str, Saldo] = field(default_factory=lambda: {r: Saldo() for r in DIFICULTADES})
    roto: Falta | None = None  # Why it does not load. No secret deal has a part in it.
    fallos: list[Fallo] = field(default_factory=list)
    falladas: int = 0
    # Each fault's `parada`, for as long as it has failed in every battle against the last rival.
    racha: list[int | None] = field(default_factory=list)
    sin_jugar: int = 0

    @classmethod
    def de(cls, resultados: ring.Resultados) -> Self:
        balance = cls(roto=next(iter(resultados.rotos.values()), None))
        for (_, rival), partidas in resultados.partidas.items():
            balance._sumar(rival.nombre, partidas)
        return balance

    @staticmethod
    def leer(datos: object) -> "Balance":
        return _FORMA.validate_python(datos)

    def datos(self) -> Any:
        return _FORMA.dump_python(self, mode="json")

    @property
    def jugadas(self) -> int:
        return sum(saldo.partidas for saldo in self.rivales.values())

    @property
    def nivel(self) -> int:
        return niveles.alcanzado({rival: saldo.parte for rival, saldo in self.rivales.items()})

    @property
    def fallos_por_veces(self) -> list[Fallo]:
        return sorted(self.fallos, key=lambda fallo: -fallo.veces)

    @property
    def fallo(self) -> str:
        """The commonest, in one line."""
        if self.roto:
            return str(self.roto).partition("\n")[0]
        if not self.fallos:
            return ""
        tipica = str(self.fallos_por_veces[0].falta).partition("\n")[0]
        return f"{tipica} (partidas perdidas por fallar: {self.falladas})"

    def celdas(self) -> list[str | float | None]:
        """Under `COLUMNAS`."""
        saldos = (self.rivales[rival] for rival in DIFICULTADES)
        cifras = (round(cifra, 3) for s in saldos for cifra in (s.parte, *s.intervalo))
        return [*cifras, self.nivel, self.fallo]

    def avanzar(self, bot: Bot, cuantas: int, reglas: Reglas) -> None:
        """Play for a second or two. Repeated to the end, it gives what `Balance.de` does."""
        if not self.jugadas:
            self.roto = ring.probar_aqui(bot, reglas)
        for rival in DIFICULTADES:
            if not (numeros := range(self.rivales[rival].partidas, cuantas)):
                continue
            if self.roto or ring.siempre_falla(numeros.start, self.racha):
                self._sumar(rival, (Partida(numero, rival) for numero in numeros))
            else:
                self._sumar(rival, ring.jugar_un_rato((bot, Bot(rival)), numeros, reglas))
                return

    def callar(self, archivo: str) -> None:
        """Forget all that its faults quote of that file."""

        def callada(falta: Falta) -> Falta:
            if falta.archivo != archivo:
                return falta
            return replace(falta, motivo="falla.", archivo="Un archivo borrado", codigo="")

        self.roto = self.roto and callada(self.roto)
        for fallo in self.fallos:
            fallo.falta = callada(fallo.falta)

    def _sumar(self, rival: str, partidas: Iterable[Partida]) -> None:
        saldo = self.rivales[rival]
        if not saldo.partidas:
            self.racha = []
        for partida in partidas:
            saldo.partidas += 1
            saldo.victorias += partida.ganador not in (None, rival)
            if partida.falta:
                self._anotar(partida.falta)
            elif not partida.jugadas:
                self.sin_jugar += 1
            sigue = len(self.racha) == saldo.partidas - 1
            self.racha = [*self.racha, partida.falta.parada] if partida.falta and sigue else []

    def _anotar(self, falta: Falta) -> None:
        self.falladas += 1
        sitio = falta.archivo, falta.linea
        fallo = next((f for f in self.fallos if (f.falta.archivo, f.falta.linea) == sitio), None)
        if fallo:
            fallo.veces += 1
        elif len(self.fallos) < _MAXIMO_DE_SITIOS:
            self.fallos.append(Fallo(falta, 1))


_FORMA = TypeAdapter(Balance)
