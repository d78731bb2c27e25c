"""A process that runs bots, so that one that hangs or dies takes nothing else with it.

Its watchdog is `faulthandler`'s thread, which needs no interpreter lock: it writes down where the
bot was and ends the process, even inside a C call or under a bare `except`.
"""

import faulthandler
import gc
import mmap
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from taller.fuente import RAIZ, Bot, Clase, Falta
from taller.interprete import atar_el_azar

_P = ParamSpec("_P")
_T = TypeVar("_T")
# Setting the watchdog starts a thread, so it is set this much too late and left for a while.
_HOLGURA = 0.25
_TAMANO_DE_MARCA = 4096
_ARRANQUE = (
    f"import sys; sys.path.insert(0, sys.argv[2]); from {__name__} import trabajar; trabajar()"
)
_MARCO = re.compile(r'File "(.+)", line (\d+) in ')


class Marca(NamedTuple):
    """What the process is about to run."""

    lado: int
    turno: int  # 0 for loading the file.
    segundos: float
    jugadas: str


class Interrumpido(Exception):
    """The process ended in the middle of a bot's code."""

    def __init__(self, marca: Marca, volcado: str) -> None:
        self.marca, self._volcado = marca, volcado

    def falta(self, bots: Sequence[Bot]) -> Falta:
        """`bots` is by side."""
        lado, turno, segundos, _ = self.marca
        pila = [(_sin_escapes(ruta), int(n)) for ruta, n in _MARCO.findall(self._volcado)]
        if self._volcado.startswith("Timeout"):
            motivo = f"no responde en {segundos:.0f} s. Mira si hay un bucle que no termina."
            return bots[lado].falta(Clase.TIEMPO, motivo, turno, pila)
        motivo = "su proceso termina de golpe, por os._exit(), por falta de memoria o por un fallo."
        return bots[lado].falta(Clase.CAIDA, motivo, turno, pila)


class Vigia:
    """The watchdog, as the work inside the process sees it."""

    def __init__(self, marca: mmap.mmap, volcado: IO[bytes]) -> None:
        self._marca, self._volcado = marca, volcado
        self._hasta = 0.0

    def dar(self, segundos: float, lado: int, turno: int, jugadas: str = "") -> None:
        """Allow that long to what comes next."""
        marca = pickle.dumps((lado, turno, segundos, jugadas))
        self._marca[: len(marca)] = marca
        hasta = time.monotonic() + segundos
        if not hasta <= self._hasta <= hasta + _HOLGURA:
            faulthandler.dump_traceback_later(segundos + _HOLGURA, file=self._volcado, exit=True)
            self._hasta = hasta + _HOLGURA

    def descansar(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._hasta = 0.0


class Obrero:
    """The process starts with its first work, and again after it has ended."""

    def __init__(self) -> None:
        self._temporal = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._carpeta = Path(self._temporal.name)
        self._proceso: subprocess.Popen[bytes] | None = None
        self._cerrado = False
        self.caidas = 0  # How often its process has ended, other than by its watchdog.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cerrar()

    def cerrar(self) -> None:
        """From any thread. Work that is under way raises `ChildProcessError`."""
        self._cerrado = True
        if proceso := self._proceso:
            proceso.kill()
            proceso.wait()
        self._temporal.cleanup()

    def hacer(
        self,
        trabajo: Callable[Concatenate[Vigia, _P], Iterator[_T]],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> Iterator[_T]:
        """What that generator yields in the process. Read it to its end, or to `Interrumpido`."""
        proceso = self._proceso = self._proceso or self._arrancar()
        assert proceso.stdin and proceso.stdout
        try:
            pickle.dump((trabajo, args, kwargs), proceso.stdin)
            proceso.stdin.flush()
            while entrega := pickle.load(proceso.stdout):
                yield entrega[0]
        except (EOFError, OSError):
            self._proceso = None
            proceso.kill()
            with suppress(OSError):
                proceso.communicate()
            marca = None if self._cerrado else pickle.loads((self._carpeta / "marca").read_bytes())
            if marca is None:
                raise ChildProcessError("The bots' process ended outside a bot") from None
            volcado = (self._carpeta / "volcado").read_text("ascii", "replace")
            self.caidas += not volcado.startswith("Timeout")
            raise Interrumpido(Marca(*marca), volcado) from None

    def _arrancar(self) -> subprocess.Popen[bytes]:
        if self._cerrado:
            raise ChildProcessError("The bots' process was closed")
        (self._carpeta / "marca").write_bytes(pickle.dumps(None).ljust(_TAMANO_DE_MARCA))
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _ARRANQUE, self._carpeta, RAIZ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # With a fixed hash, a bot that walks a set plays alike in every run.
            env={**os.environ, "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"},
            process_group=0,  # Ctrl-C is the parent's, and must not be blamed on a bot.
        )


def trabajar() -> None:
    """The process's main. It ends when its parent does."""
    carpeta = Path(sys.argv[1])
    encargos, entregas = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):  # Nothing that a bot reads or writes touches the pipes.
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.dont_write_bytecode = True
    tempfile.tempdir = str(carpeta)  # Whichever process outlives the other deletes it.
    atar_el_azar()
    with (carpeta / "marca").open("r+b") as marca, (carpeta / "volcado").open("wb") as volcado:
        faulthandler.enable(volcado)
        vigia = Vigia(mmap.mmap(marca.fileno(), 0), volcado)
        gc.set_threshold(20_000)  # A view is hundreds of containers, and none is in a cycle.
        with suppress(EOFError, BrokenPipeError):
            while True:
                trabajo, args, kwargs = pickle.load(encargos)
                for entrega in trabajo(vigia, *args, **kwargs):
                    pickle.dump((entrega,), entregas)
                    entregas.flush()
                vigia.descansar()
                pickle.dump((), entregas)
                entregas.flush()
    shutil.rmtree(carpeta, ignore_errors=True)  # The parent is gone, and bots' files may be here.
    os._exit(0)  # A bot may have left threads.


def _sin_escapes(ruta: str) -> str:
    """`faulthandler` writes `ñ` as `\\xf1`."""
    escape = r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda hallado: chr(int(hallado[0][2:], 16)), ruta)
