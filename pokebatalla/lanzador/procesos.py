"""Starting this project's processes, and recognising them later."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

_RAIZ = Path(__file__).resolve().parents[2]
# The commands that run a launcher.
LANZADORES = ("servir", "runserver")


def orden_propia(*argumentos: str) -> list[str]:
    # -P: the working folder is the data folder, and nothing in it is to be imported.
    return [sys.executable, "-P", "-m", "pokebatalla", *argumentos]


def entorno_propio(carpeta: Path, **variables: str) -> dict[str, str]:
    """The environment in which `orden_propia` finds this same code and that data folder."""
    entorno = {**os.environ, "POKEBATALLA_DATOS": str(carpeta), "PYTHONUTF8": "1", **variables}
    if (_RAIZ / "manage.py").exists():
        rutas = [str(_RAIZ), *entorno.get("PYTHONPATH", "").split(os.pathsep)]
        entorno["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, rutas)))
    return entorno


def lanzar(
    orden: Sequence[str],
    carpeta: Path,
    entorno: Mapping[str, str] | None = None,
    salida: IO[Any] | int | None = None,
    *,
    aparte: bool = False,
) -> "subprocess.Popen[bytes]":
    """It works in the data folder, which is how `propio` knows it. `aparte` detaches it."""
    opciones: dict[str, Any] = {"start_new_session": aparte}
    if sys.platform == "win32" and aparte:
        opciones = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        }
    return subprocess.Popen(
        orden,
        cwd=carpeta,
        env=entorno,
        stdin=subprocess.DEVNULL,
        stdout=salida,
        stderr=None if salida is None else subprocess.STDOUT,
        **opciones,
    )


def propio(pid: int | None, carpeta: Path, *papeles: str) -> psutil.Process | None:
    """That process, only if it serves this data folder in one of those roles.

    Pids are reused and data folders are copied, so a number in a file proves nothing.
    """
    if not pid or pid < 0 or pid == os.getpid():
        return None
    with suppress(psutil.Error, OSError, OverflowError):
        proceso = psutil.Process(pid)
        palabras = " ".join(proceso.cmdline()).replace("/", " ").split()
        if any(papel in palabras for papel in papeles) and Path(proceso.cwd()).samefile(carpeta):
            return proceso
    return None


def detener(procesos: Iterable[psutil.Process], espera: float = 8) -> None:
    """Ask them to stop, and kill those that do not."""
    vivos = list(procesos)
    for proceso in vivos:
        with suppress(psutil.Error):
            proceso.terminate()
            proceso.resume()  # A frozen one cannot hear.
    limite = time.monotonic() + espera
    while (vivos := list(filter(vive, vivos))) and time.monotonic() < limite:
        time.sleep(0.02)
    for proceso in vivos:
        with suppress(psutil.Error):
            proceso.kill()
    psutil.wait_procs(vivos, 1)


def vive(proceso: psutil.Process) -> bool:
    """An orphan that has exited may stay a zombie, where nothing reaps it."""
    try:
        return proceso.is_running() and proceso.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
