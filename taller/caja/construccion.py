"""Building the box, into the user's cache: CPython and our rules as a WebAssembly component."""

import hashlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock
from wasmtime import Config, Engine, WasmtimeError, wat2wasm
from wasmtime.component import Component

from nucleo.errores import ErrorDeJuego
from taller import importaciones
from taller.fuente import PAQUETES, RAIZ, breve

_PROGRAMA = "dentro"
# orjson is native code. The rules use it only to store a battle, which nothing in the box does.
_ORJSON = b""


@cache
def motor() -> Engine:
    ajustes = Config()
    ajustes.consume_fuel = True
    return Engine(ajustes)


@cache
def componente(ruta: Path) -> Component:
    return Component.deserialize_file(motor(), str(ruta))


def preparar(al_construir: Callable[[], object] = lambda: None) -> Path:
    """The compiled box. The first use builds it, as does the first after the rules change."""
    fuentes = _fuentes()
    versiones = version("componentize-py"), version("wasmtime"), platform.machine()
    huella = hashlib.sha256(repr((versiones, sorted(fuentes.items()))).encode()).hexdigest()
    carpeta = platformdirs.user_cache_path("pokebatalla", appauthor=False)
    ruta = carpeta / f"caja-{huella[:16]}.cwasm"
    try:
        carpeta.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(carpeta / "caja.lock"):
            if not _sirve(ruta):
                al_construir()
                _construir(fuentes, ruta)
            ruta.touch()
            _borrar_las_olvidadas(carpeta)
        return ruta
    except (OSError, WasmtimeError) as error:
        raise ErrorDeJuego(
            "caja_no_disponible",
            "No se puede preparar la caja de los bots, así que no se ejecuta ninguno: "
            f"{breve(str(error))}\nMira que {carpeta} admita escrituras y tenga 200 MB libres.",
        ) from None


@cache
def _fuentes() -> dict[str, bytes]:
    """Only what the program imports, so that `dificil` stays out."""
    aqui = Path(__file__).parent

    def leer(relativa: str) -> bytes | None:
        if relativa == f"{_PROGRAMA}.py":
            return (aqui / relativa).read_bytes()
        nuestra = relativa.split("/")[0] in PAQUETES and (RAIZ / relativa).is_file()
        return (RAIZ / relativa).read_bytes() if nuestra else None

    propias = importaciones.reunir(f"{_PROGRAMA}.py", leer)
    return propias | {
        "orjson.py": _ORJSON,
        "caja.wit": (aqui / "caja.wit").read_bytes(),
        # componentize-py links any file that is named like a native extension.
        "semilla.cpython-314-wasm32-wasi.so": bytes(wat2wasm((aqui / "semilla.wat").read_bytes())),
    }


def _sirve(ruta: Path) -> bool:
    """One that another processor compiled does not, as in a home folder that machines share."""
    try:
        return ruta.exists() and bool(componente(ruta))
    except WasmtimeError:
        return False


def _construir(fuentes: dict[str, bytes], destino: Path) -> None:
    with tempfile.TemporaryDirectory(dir=destino.parent) as temporal:
        obra = Path(temporal)
        for relativa, contenido in fuentes.items():
            (obra / relativa).parent.mkdir(parents=True, exist_ok=True)
            (obra / relativa).write_bytes(contenido)
        # It adds its environment's packages to the box, so it is given one that has none.
        (obra / "vacio/site-packages").mkdir(parents=True)
        hecho = subprocess.run(
            [
                *(sys.executable, "-P", "-c", "from componentize_py import script; script()"),
                *("--quiet", "--wit-path", "caja.wit", "componentize", _PROGRAMA),
            ],
            cwd=obra,
            env={**os.environ, "VIRTUAL_ENV": str(obra / "vacio"), "RUST_BACKTRACE": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if hecho.returncode:
            raise OSError(hecho.stderr[:400] or f"componentize-py terminó con {hecho.returncode}")
        compilada = obra / destino.name
        with compilada.open("wb") as archivo:
            archivo.write(Component.from_file(motor(), obra / "index.wasm").serialize())
            archivo.flush()
            os.fsync(archivo.fileno())  # Its machine code is run unchecked, so it must be whole.
        compilada.replace(destino)


def _borrar_las_olvidadas(carpeta: Path) -> None:
    """Two installations may share the cache, so the last few that were used stay."""
    cajas = sorted(carpeta.glob("caja-*.cwasm"), key=lambda ruta: -ruta.stat().st_mtime)
    for ruta in cajas[3:]:
        with suppress(OSError):  # Windows refuses while it is in use.
            ruta.unlink()
