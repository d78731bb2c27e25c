"""The program inside the box. The build runs this module, and keeps the memory that it leaves.

Nothing else can be imported later, but for the bot's own files. Nothing here is a guard: the bot
shares this Python and can undo all of it. The guards are in `taller.caja`.
"""

import base64
import builtins
import codecs
import gc
import io
import json
import os
import pickle
import random
import site
import sys
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

import wit_world

from batallas.bots.imaginacion import Imaginada
from entrenadores.fichas import Catalogo
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import Vista
from taller.ayudas import Imaginacion, normal
from taller.envio import Receptor
from taller.interprete import Interprete, Salida, atar_el_azar

# The last row is what the others import only when they first need it.
_ESTANDAR = """
    __future__ abc argparse array asyncio bisect calendar cmath collections.abc colorsys
    configparser contextlib copy csv dataclasses datetime decimal difflib doctest enum fractions
    functools getpass glob graphlib gzip hashlib heapq itertools locale logging math numbers
    operator platform pprint queue re secrets shutil socket statistics string struct subprocess
    tempfile textwrap threading timeit tomllib typing unicodedata unittest uuid warnings weakref
    _pylong _strptime encodings.ascii encodings.cp1252 encodings.latin_1 encodings.utf_8_sig
    encodings.utf_16 encodings.unicode_escape encodings.idna
"""
_CONFIAR = "Si es tuyo y necesita más, como NumPy, usa: enfrentar --confiar"
_PISTAS: dict[type[BaseException], str] = {
    ImportError: f"Un bot tiene sus archivos, pokebatalla.bots y lo básico de Python. {_CONFIAR}",
    OSError: "Un bot solo puede leer sus propios archivos: no escribe, ni usa la red, ni lanza "
    "programas.",
    MemoryError: "Guarda demasiado: mira si una lista crece sin parar.",
    RecursionError: "Mira si una función se llama a sí misma sin parar.",
}
_RECEPTOR = Receptor()
_A_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False)


@cache
def _catalogo() -> Catalogo:
    catalogo: Catalogo = pickle.loads(base64.b64decode(wit_world.catalogo()))
    return catalogo


def _sin_red(*_: object, **__: object) -> NoReturn:
    raise OSError('no hay red. Conéctate solo bajo if __name__ == "__main__":')


def _ofrecer(nombre: str, **contenido: object) -> ModuleType:
    modulo = sys.modules[nombre] = ModuleType(nombre)
    vars(modulo).update(contenido, __path__=[])
    return modulo


def _dar_la_hora_por_el_trabajo() -> None:
    """A bot that thinks for half a second then does the same work on any machine."""
    dormido = [0.0]

    def ahora() -> float:
        return float(wit_world.trabajo()) + dormido[0]

    def dormir(segundos: float) -> None:
        dormido[0] += segundos

    for reloj in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({reloj: ahora, f"{reloj}_ns": lambda: int(ahora() * 1e9)})
    vars(time)["sleep"] = dormir
    sys.modules["datetime"] = import_module("_pydatetime")  # The one in C reads the real clock.


def _abrir_como_en_windows() -> None:
    """A bot written there may use `\\` in a path, and leave the encoding of its cp1252 unsaid."""
    original = io.open

    def en_cp1252(error: Any) -> tuple[str, int]:
        return error.object[error.start : error.end].decode("cp1252", "replace"), error.end

    def abrir(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        if isinstance(file, str | Path):
            file = str(file).replace("\\", "/")
        if "b" not in mode and encoding in (None, "locale"):
            encoding, errors = "utf-8", errors or "en_cp1252"
        return original(file, mode, buffering, encoding, errors, *args, **kwargs)

    codecs.register_error("en_cp1252", en_cp1252)
    vars(builtins)["open"] = vars(io)["open"] = abrir


def _rastrear(carpeta: str) -> None:
    """A box that runs out of work can no longer be asked where it was, so it says so as it goes."""
    vigilancia: Any = vars(sys)["monitoring"]

    def al_pasar(codigo: CodeType, linea: int) -> object:
        if codigo.co_filename.startswith(carpeta):
            wit_world.pasa(codigo.co_filename, linea)
        return vigilancia.DISABLE

    vigilancia.use_tool_id(vigilancia.PROFILER_ID, "caja")
    vigilancia.register_callback(vigilancia.PROFILER_ID, vigilancia.events.LINE, al_pasar)
    vigilancia.set_events(vigilancia.PROFILER_ID, vigilancia.events.LINE)


def _escribir(salida: Salida) -> str:
    return _A_JSON.encode(salida).encode(errors="replace").decode()


class WitWorld:
    """componentize-py finds the exports by this name."""

    _interprete: Interprete

    def cargar(self, ruta: str, semilla: int, rastrear: bool) -> str:
        carpeta = str(Path(ruta).parent)
        os.environ.clear()
        os.chdir(carpeta)
        sys.path[:] = [carpeta]
        _abrir_como_en_windows()
        if rastrear:
            _rastrear(carpeta)
        codigo = Path(ruta).read_bytes().decode(errors="replace")
        WitWorld._interprete = Interprete(ruta, codigo, _PISTAS)
        return _escribir(self._interprete.cargar(semilla))

    def elegir(self, vista: str, semilla: int) -> str:
        return _escribir(self._interprete.elegir(_RECEPTOR.leer(vista), semilla))


assert not sys.flags.hash_randomization, "semilla.wat was not linked"
for _nombre in _ESTANDAR.split():
    import_module(_nombre)
_dar_la_hora_por_el_trabajo()
atar_el_azar()
os.urandom = vars(random)["_urandom"] = random.randbytes
site.setquit()
_ofrecer(
    "pokebatalla",
    bots=_ofrecer(
        "pokebatalla.bots",
        Imaginada=Imaginada,
        Vista=Vista,
        imaginar=Imaginacion(_catalogo).imaginar,
        normal=normal,
    ),
    # For a file that also connects by itself, when it is run as a script.
    cliente=_ofrecer(
        "pokebatalla.cliente", Cliente=_sin_red, ErrorDeJuego=ErrorDeJuego, Vista=Vista
    ),
)
sys.dont_write_bytecode = True
gc.collect()
gc.freeze()
gc.set_threshold(20_000)  # A view is hundreds of containers, and none is in a cycle.
