"""Running a bot's file. It takes over its Python: the box's, or with `--confiar` an `Obrero`'s."""

import ast
import builtins
import io
import random
import reprlib
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

MAXIMO_IMPRESO = 20_000  # Characters in a turn: enough for a whole view.
_MAXIMO_DE_RESPUESTA = 1000
_MAXIMO_DE_MARCOS = 50
_AL_DEVOLVER = "__al_devolver__"
_SOLO_COMO_PROGRAMA = 'Lo que no sea del bot va bajo if __name__ == "__main__":'

# Files and lines, innermost first.
Pila = list[tuple[str, int | None]]


class Salida(NamedTuple):
    """What came of loading a bot, or of asking it."""

    respuesta: str = ""
    linea: int | None = None  # Of the `return` that gave the answer.
    impreso: str = ""
    fallo: tuple[str, Pila] | None = None  # Why it loses, and where.


class _Teclado(BaseException):
    """Not an `Exception`, so that a bot's `except Exception` lets it through."""


class _Pantalla(io.TextIOBase):
    """Stands for standard output, and keeps the start of what is printed."""

    def __init__(self) -> None:
        self.texto = ""

    def write(self, texto: str) -> int:
        self.texto += texto[: MAXIMO_IMPRESO - len(self.texto)]
        return len(texto)

    def reconfigure(self, **_: object) -> None:
        """Scripts written on Windows often start with this."""

    @property
    def buffer(self) -> io.BytesIO:
        """Other scripts start by wrapping this anew."""
        return io.BytesIO()


class Interprete:
    """One bot. `pistas` has a sentence to add to the message of each kind of error."""

    def __init__(self, ruta: str, codigo: str, pistas: Mapping[type[BaseException], str]) -> None:
        self._ruta, self._codigo, self._pistas = ruta, codigo, pistas
        self._modulo = ModuleType(f"bot:{ruta}")
        self._definicion: int | None = None
        self._linea: int | None = None
        self._fallo: tuple[str, Pila] | None = None

    def cargar(self, semilla: int) -> Salida:
        globales = vars(self._modulo)
        globales.update({"__file__": self._ruta, _AL_DEVOLVER: self._al_devolver})
        sys.modules[self._modulo.__name__] = self._modulo  # `dataclass` looks for it there.
        sys.argv = [self._ruta]
        with self._vigilando(semilla, cargando=True) as pantalla:
            arbol = ast.parse(self._codigo, self._ruta)
            self._definicion = _anotar_los_return(arbol)
            exec(compile(arbol, self._ruta, "exec", dont_inherit=True), globales)
        if not self._fallo and not callable(globales.get("elegir")):
            self._fallo = "le falta la función elegir. Escribe, sin sangría: def elegir(vista):", []
        return Salida(impreso=pantalla.texto, fallo=self._fallo)

    def elegir(self, vista: Any, semilla: int) -> Salida:
        """The bot may spoil `vista`. `semilla` is for the dice of `random` and NumPy."""
        self._linea, texto = self._definicion, ""
        with self._vigilando(semilla, cargando=False) as pantalla:
            respuesta = self._modulo.elegir(vista)
            if isinstance(respuesta, str):
                texto = str.__str__(respuesta)[:_MAXIMO_DE_RESPUESTA]
            else:
                porque = 'Debe devolver con return un texto de vista["acciones"].'
                motivo = f"respondió {reprlib.repr(respuesta)[:60]}. {porque}"
                self._fallo = motivo, [(self._ruta, self._linea)]
        return Salida(texto, self._linea, pantalla.texto, self._fallo)

    def _al_devolver(self, linea: int, valor: object) -> object:
        self._linea = linea
        return valor

    def _sin_teclado(self, *_: object) -> NoReturn:
        """It records the fault before it raises, since a bot may swallow any exception."""
        pila: Pila = [(f.f_code.co_filename, n) for f, n in traceback.walk_stack(sys._getframe())]
        motivo = "pide algo por teclado, y nadie va a escribirlo. Decide solo con la vista."
        self._fallo = f"{motivo} {_SOLO_COMO_PROGRAMA}", pila[:_MAXIMO_DE_MARCOS]
        raise _Teclado

    @contextmanager
    def _vigilando(self, semilla: int, *, cargando: bool) -> Iterator[_Pantalla]:
        sys.stdout = sys.stderr = pantalla = _Pantalla()
        vars(builtins)["input"] = self._sin_teclado
        self._fallo = None
        try:
            _sembrar(semilla)
            yield pantalla
        except BaseException as error:
            self._fallo = self._fallo or self._explicar(error, cargando)
        finally:
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__

    def _explicar(self, error: BaseException, cargando: bool) -> tuple[str, Pila]:
        pila: Pila = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
        pila.reverse()
        if isinstance(error, SyntaxError):
            pila.insert(0, (error.filename or "", error.lineno))
            motivo = f"está mal escrito. {type(error).__name__}: {error.msg}"
        elif isinstance(error, SystemExit):
            salida = _SOLO_COMO_PROGRAMA if cargando else "Devuelve una acción con return."
            motivo = f"termina el programa con exit(). {salida}"
        else:
            pistas = (pista for clase, pista in self._pistas.items() if isinstance(error, clase))
            pista = next(pistas, "")
            if cargando and any(Path(archivo).parent.name == "asyncio" for archivo, _ in pila):
                pista = _SOLO_COMO_PROGRAMA  # A script that connects by itself.
            causa = traceback.format_exception_only(error)[0].strip()[:200]
            motivo = f"falla con {causa}{f'. {pista}' if pista else ''}"
        del pila[_MAXIMO_DE_MARCOS:]
        if not cargando:  # An `elegir` that takes no argument never starts, and leaves no frame.
            pila.append((self._ruta, self._definicion))
        return motivo, pila


def importar_numpy_si_lo_usa(codigo: str) -> None:
    """Before the file loads, so that what it draws while loading is seeded too."""
    if "numpy" in codigo and find_spec("numpy"):
        import_module("numpy")


def atar_el_azar() -> None:
    """Make a bot's own `random.Random()` draw its seed from `random`, which the ring seeds."""
    original = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        original(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = seed.__get__(random.random.__self__)  # type: ignore[attr-defined]


def _sembrar(semilla: int) -> None:
    random.seed(semilla)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(semilla % 2**32)


def _anotar_los_return(arbol: ast.Module) -> int | None:
    """Make each `return` of `elegir` report its line. Returns the line of its `def`."""
    definicion = None
    for funcion in arbol.body:
        if isinstance(funcion, ast.FunctionDef) and funcion.name == "elegir":
            definicion = funcion.lineno
            _Anotador().generic_visit(funcion)
    ast.fix_missing_locations(arbol)
    return definicion


class _Anotador(ast.NodeVisitor):
    def visit_FunctionDef(self, nodo: ast.FunctionDef) -> None:
        """An inner function's answers are not the bot's."""

    def visit_Return(self, nodo: ast.Return) -> None:
        argumentos = [ast.Constant(nodo.lineno), nodo.value or ast.Constant(None)]
        nodo.value = ast.Call(ast.Name(_AL_DEVOLVER, ast.Load()), argumentos, [])
