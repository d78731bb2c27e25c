"""A bot, loaded and ready to choose: one of ours, a boxed one, or one that its user trusts."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import orjson

from batallas.bots.lineas import elegir_linea
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista
from taller.fuente import Bot, Clase, FaltaDeBot, Parada
from taller.interprete import MAXIMO_IMPRESO, Interprete, Pila, Salida, importar_numpy_si_lo_usa

if TYPE_CHECKING:
    from taller.caja import Caja

SEGUNDOS_PARA_CARGAR = 20
SEGUNDOS_POR_RATO = 2
# Enough work to reach the loop that does not end.
_SEGUNDOS_DE_RASTREO = 0.2


class Jugador:
    """A built-in difficulty. `cargar` and `elegir` raise `FaltaDeBot` and nothing else."""

    def __init__(self, bot: Bot, catalogo: Catalogo) -> None:
        self.bot, self._catalogo = bot, catalogo
        self.linea: int | None = None  # Of the `return` that gave the last answer.
        self.impreso = ""  # By the last call.
        self.parado = False  # It must be loaded afresh.

    @property
    def cansado(self) -> bool:
        """Whether it has worked so much since it was loaded that another should have a turn."""
        return False

    def plazo(self, segundos: float) -> float:
        """How long the watchdog allows for so many seconds of thought."""
        return segundos

    def cargar(self, semilla: int) -> None:
        if self.bot.ilegible:
            raise FaltaDeBot(self.bot.falta(Clase.ERROR, self.bot.ilegible, 0))

    def elegir(self, vista: Vista, semilla: int, segundos: float) -> str:
        return elegir_linea(self.bot.nombre, vista, random.Random(semilla), lambda: self._catalogo)

    def cerrar(self) -> None:
        pass

    def _leer(self, salida: Salida, turno: int) -> str:
        self.linea, self.impreso = salida.linea, salida.impreso[:MAXIMO_IMPRESO]
        if salida.fallo:
            motivo, pila = salida.fallo
            raise FaltaDeBot(self.bot.falta(Clase.ERROR, motivo, turno, pila))
        return salida.respuesta.encode(errors="replace").decode()


class _EnCaja(Jugador):
    def __init__(self, bot: Bot, catalogo: Catalogo, compilada: Path) -> None:
        from taller.caja import Caja  # It brings wasmtime, which a server's nodes never need.

        super().__init__(bot, catalogo)
        self._nueva = partial(Caja, compilada, bot, catalogo)
        self._caja = self._nueva()
        self._al_cargar = 0.0

    @property
    def cansado(self) -> bool:
        # One that is slow to load plays for longer, or loading would be most of its work.
        return self._caja.gastado - self._al_cargar > max(SEGUNDOS_POR_RATO, self._al_cargar)

    def plazo(self, segundos: float) -> float:
        """Work is the limit. This only stops a bot that found a way to wait without working."""
        return 30 + 20 * segundos

    def cargar(self, semilla: int) -> None:
        self._semilla = semilla
        with self._o_su_falta(0, lambda caja: None):
            self._leer(self._caja.cargar(semilla, SEGUNDOS_PARA_CARGAR), 0)
        self._al_cargar = self._caja.gastado

    def elegir(self, vista: Vista, semilla: int, segundos: float) -> str:
        turno = vista["turno"]
        with self._o_su_falta(turno, lambda c: c.elegir(vista, semilla, _SEGUNDOS_DE_RASTREO)):
            return self._leer(self._caja.elegir(vista, semilla, segundos), turno)

    def cerrar(self) -> None:
        self._caja.cerrar()

    @contextmanager
    def _o_su_falta(self, turno: int, repetir: Callable[["Caja"], object]) -> Iterator[None]:
        try:
            yield
        except Parada as parada:
            self.parado, self.impreso = True, ""
            pila = self._donde_se_para(repetir)
            raise FaltaDeBot(self.bot.falta(parada.clase, parada.motivo, turno, pila)) from None

    def _donde_se_para(self, repetir: Callable[["Caja"], object]) -> Pila:
        """By doing the same in a new box that reports its lines. Empty if that one gets through."""
        caja = self._nueva()
        try:
            caja.cargar(self._semilla, _SEGUNDOS_DE_RASTREO, rastrear=True)
            repetir(caja)
        except Parada:
            return caja.rastro
        finally:
            caja.cerrar()
        return []


class _DeConfianza(Jugador):
    """It runs in this process, with its user's rights."""

    def __init__(self, bot: Bot, catalogo: Catalogo) -> None:
        super().__init__(bot, catalogo)
        self._codigo = bot.archivos[bot.principal].decode()
        self._interprete = Interprete(bot.ruta, self._codigo, {})
        self._vecinos: dict[str, ModuleType] = {}

    def cargar(self, semilla: int) -> None:
        importar_numpy_si_lo_usa(self._codigo)
        with self._con_sus_vecinos():
            self._leer(self._interprete.cargar(semilla), 0)

    def elegir(self, vista: Vista, semilla: int, segundos: float) -> str:
        copia = orjson.loads(orjson.dumps(vista))
        with self._con_sus_vecinos():
            return self._leer(self._interprete.elegir(copia, semilla), vista["turno"])

    @contextmanager
    def _con_sus_vecinos(self) -> Iterator[None]:
        """Its folder is importable only while it runs, so each bot gets its own `util.py`."""
        carpeta, antes = Path(self.bot.ruta).parent, set(sys.modules)
        sys.modules.update(self._vecinos)
        sys.path.insert(0, str(carpeta))
        try:
            yield
        finally:
            with suppress(ValueError):
                sys.path.remove(str(carpeta))
            for nombre in sys.modules.keys() - antes:
                raiz = nombre.partition(".")[0]
                if raiz not in antes and any((carpeta / n).exists() for n in (raiz, f"{raiz}.py")):
                    self._vecinos[nombre] = sys.modules.pop(nombre)


def necesita_caja(bot: Bot) -> bool:
    return bool(bot.archivos) and bot.carpeta is None


def crear(bot: Bot, catalogo: Catalogo, caja: Path | None = None) -> Jugador:
    """`caja` is the compiled box, for a bot that needs it."""
    if necesita_caja(bot):
        assert caja
        return _EnCaja(bot, catalogo, caja)
    return _DeConfianza(bot, catalogo) if bot.archivos else Jugador(bot, catalogo)
