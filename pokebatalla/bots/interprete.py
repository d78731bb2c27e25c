"""Running a bot's file. It takes over the process, so it belongs inside an `Obrero`."""

import ast
import io
import marshal
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from batallas.bots.lineas import elegir_linea
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista
from pokebatalla.bots.fuente import Bot, Clase, Falta

_FIJOS = {"prestados", "tabla"}
_AL_DEVOLVER = "__al_devolver__"
_SOLO_COMO_PROGRAMA = 'Lo que no sea del bot va bajo if __name__ == "__main__":'
_NO_IMPRIMAS = "imprime. Quita el print, o añádele file=sys.stderr"


class FaltaDeBot(Exception):
    def __init__(self, falta: Falta) -> None:
        self.falta = falta


class _Prohibido(BaseException):
    """Not an `Exception`, so that a bot's `except Exception` lets it through."""


class _Terminal(io.TextIOBase):
    """Stands for standard input and output. It remembers a misuse, which a bot could swallow."""

    def __init__(self) -> None:
        self.al_imprimir: Callable[[str], object] | None = None  # With None, it is a misuse.
        self.abuso: tuple[str, list[tuple[str, int | None]]] | None = None

    def write(self, texto: str) -> int:
        if self.al_imprimir is None:
            self.prohibir(_NO_IMPRIMAS)
        self.al_imprimir(texto)
        return len(texto)

    def reconfigure(self, **_: object) -> None:
        """Scripts written on Windows often start with this."""

    @property
    def buffer(self) -> io.BytesIO:
        """Or by wrapping this anew."""
        return io.BytesIO()

    def close(self) -> None:
        """The other bot needs it too."""

    def pedir(self, *_: object) -> NoReturn:
        self.prohibir("pide algo por teclado, y nadie va a escribirlo. Decide solo con la vista.")

    def prohibir(self, motivo: str) -> NoReturn:
        pila = [(f.f_code.co_filename, n) for f, n in traceback.walk_stack(sys._getframe())]
        self.abuso = self.abuso or (motivo, [*pila])
        raise _Prohibido


_TERMINAL = _Terminal()


class Interprete:
    """One bot, freshly loaded. Loading it and asking it raise `FaltaDeBot` and nothing else."""

    def __init__(self, bot: Bot, catalogo: Catalogo, *, puede_imprimir: bool = False) -> None:
        self.bot = bot
        self.linea: int | None = None  # Of the `return` that gave the last answer.
        self._catalogo = catalogo
        self._fijos: dict[str, object] = {}
        self._eco = sys.stderr.write if puede_imprimir else None
        self._elegir: Callable[[Any], object] | None = None
        if bot.ruta:
            self._elegir = self._cargar(bot.ruta)

    def elegir(self, vista: Vista, semilla: int) -> str:
        """`semilla` is for its dice: ours, or those of `random` and NumPy."""
        if self._elegir is None:
            return elegir_linea(
                self.bot.nombre, vista, random.Random(semilla), lambda: self._catalogo
            )
        copia = self._copiar(vista)
        sembrar(semilla)
        self.linea = None
        with self._vigilando(vista["turno"], self._eco):
            respuesta = self._elegir(copia)
            if isinstance(respuesta, str):
                return "".join(respuesta).encode(errors="replace").decode()
            escrita = reprlib.repr(respuesta)
        porque = 'Debe devolver con return un texto de vista["acciones"].'
        linea = self.linea or self._definicion
        raise FaltaDeBot(self.bot.disparate(escrita, porque, vista["turno"], linea))

    def _copiar(self, vista: Vista) -> dict[str, object]:
        """A view that the bot may spoil. Copying is most of a simple bot's cost, so the large
        parts that last a whole battle are copied again only when they differ."""
        copia: dict[str, object] = _clonar({**vista, **dict.fromkeys(_FIJOS & vista.keys())})
        for campo, valor in vista.items():
            if campo in _FIJOS:
                if self._fijos.get(campo) != valor:
                    self._fijos[campo] = _clonar(valor)
                copia[campo] = self._fijos[campo]
        return copia

    def _cargar(self, ruta: Path) -> Callable[[Any], object]:
        if self.bot.ilegible:
            raise FaltaDeBot(self.bot.falta(Clase.ERROR, self.bot.ilegible, 0))
        modulo = ModuleType(f"bot:{self.bot.nombre}")
        vars(modulo).update(
            {"__file__": str(ruta), "input": _TERMINAL.pedir, _AL_DEVOLVER: self._al_devolver}
        )
        sys.modules[modulo.__name__] = modulo  # `dataclass` looks for it there.
        sys.argv = [str(ruta)]
        if "numpy" in self.bot.codigo:  # Slow to import, but the file may draw as it loads.
            semilla = random.getrandbits(64)
            import_module("numpy")
            sembrar(semilla)
        with self._vigilando(0, self._eco or len), _con_sus_vecinos(ruta.parent):
            arbol = ast.parse(self.bot.codigo, str(ruta))
            self._definicion = _anotar_los_return(arbol)
            exec(compile(arbol, str(ruta), "exec", dont_inherit=True), vars(modulo))
        elegir: Callable[[Any], object] | None = vars(modulo).get("elegir")
        if not callable(elegir):
            motivo = "le falta la función elegir. Escribe, sin sangría: def elegir(vista):"
            raise FaltaDeBot(self.bot.falta(Clase.ERROR, motivo, 0))
        return elegir

    def _al_devolver(self, linea: int, valor: object) -> object:
        self.linea = linea
        return valor

    @contextmanager
    def _vigilando(self, turno: int, al_imprimir: Callable[[str], object] | None) -> Iterator[None]:
        sys.stdout = _TERMINAL
        _TERMINAL.al_imprimir, _TERMINAL.abuso = al_imprimir, None
        falta = None
        try:
            yield
        except BaseException as error:
            falta = self._explicar(error, turno)
        if _TERMINAL.abuso:
            motivo, pila = _TERMINAL.abuso
            motivo = motivo if turno else f"{motivo} {_SOLO_COMO_PROGRAMA}"
            falta = self.bot.falta(Clase.SALIDA, motivo, turno, pila)
        if falta:
            raise FaltaDeBot(falta)

    def _explicar(self, error: BaseException, turno: int) -> Falta:
        marcos = traceback.walk_tb(error.__traceback__)
        pila: list[tuple[str, int | None]] = [(f.f_code.co_filename, n) for f, n in marcos]
        pila.reverse()
        if isinstance(error, SyntaxError):
            pila.insert(0, (error.filename or "", error.lineno))
            motivo = f"está mal escrito. {type(error).__name__}: {error.msg}"
        elif isinstance(error, SystemExit):
            salida = "Devuelve una acción con return." if turno else _SOLO_COMO_PROGRAMA
            motivo = f"termina el programa con exit(). {salida}"
        else:
            motivo = f"falla con {traceback.format_exception_only(error)[0]}"
            if not turno and any(Path(archivo).parent.name == "asyncio" for archivo, _ in pila):
                motivo += _SOLO_COMO_PROGRAMA  # A script that connects by itself.
        if turno:  # Such as an `elegir` that takes no argument, and so never starts.
            pila.append((str(self.bot.ruta), self._definicion))
        return self.bot.falta(Clase.ERROR, motivo, turno, pila)


def sembrar(semilla: int) -> None:
    random.seed(semilla)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(semilla % 2**32)


def _clonar(datos: Any) -> Any:
    return marshal.loads(marshal.dumps(datos))  # Twice as fast as through JSON.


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


@contextmanager
def _con_sus_vecinos(carpeta: Path) -> Iterator[None]:
    """A bot may import the files beside it, and each bot gets its own `util.py`."""
    antes = set(sys.modules)
    sys.path.insert(0, str(carpeta))
    try:
        yield
    finally:
        # Last from now on: still there for an import inside a function, and shadowing nothing.
        sys.path[:] = [*(ruta for ruta in sys.path if ruta != str(carpeta)), str(carpeta)]
        for nombre in set(sys.modules) - antes:
            raiz = nombre.partition(".")[0]
            if raiz not in antes and any((carpeta / n).exists() for n in (raiz, f"{raiz}.py")):
                del sys.modules[nombre]
