"""Reading an upload in a process of its own, which may be given limits.

A thread would not do: decoding, parsing and freeing a file are each one long call that keeps the
interpreter, and with it the node's event loop. And a library can turn kilobytes into gigabytes.
"""

import os
import pickle
import pkgutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from nucleo.errores import ErrorDeJuego

Aviso = Callable[..., None]
_SEGUNDOS_ENTRE_AVISOS, _SEGUNDOS_ENTRE_MIRADAS = 0.2, 0.02


class Topes(NamedTuple):
    """On top of what the imports took."""

    segundos: int  # Of CPU, so that a busy machine refuses no more files than an idle one.
    memoria: int


class SinRespuesta(Exception):
    """The process passed a limit, or died."""


def llamar(
    funcion: str, *argumentos: Any, topes: Topes | None = None, avisar: Aviso | None = None
) -> Any:
    """What `funcion`, named as `module:name`, returns, or its `ErrorDeJuego`. All must pickle.

    With `avisar`, the function gets one more argument, whose calls are passed on to `avisar`.
    """
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, funcion],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the server.
    ) as hijo:
        assert hijo.stdin and hijo.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError, psutil.NoSuchProcess):
            while True:
                match pickle.load(hijo.stdout):
                    case "listo", pid:  # On Windows, `hijo` is only a launcher.
                        with hijo.stdin:
                            if topes:
                                _acotar(psutil.Process(pid), topes)
                            pickle.dump((argumentos, avisar is not None), hijo.stdin)
                    case "aviso", aviso if avisar:
                        avisar(*aviso)
                    case "error", error:
                        raise error
                    case _, valor:
                        return valor
    raise SinRespuesta


def _acotar(proceso: psutil.Process, topes: Topes) -> None:
    memoria, segundos = proceso.memory_info(), int(sum(proceso.cpu_times()[:2])) + topes.segundos
    if sys.platform == "linux":
        proceso.rlimit(psutil.RLIMIT_AS, (memoria.vms + topes.memoria,) * 2)
        proceso.rlimit(psutil.RLIMIT_CPU, (segundos,) * 2)
    else:  # Neither macOS nor Windows honours `RLIMIT_AS`.
        hasta = Topes(segundos, memoria.rss + topes.memoria)
        threading.Thread(target=_vigilar, args=(proceso, hasta), daemon=True).start()


def _vigilar(proceso: psutil.Process, hasta: Topes) -> None:
    with suppress(psutil.Error):
        while proceso.is_running():
            lento = sum(proceso.cpu_times()[:2]) > hasta.segundos
            if lento or proceso.memory_info().rss > hasta.memoria:
                proceso.kill()
            time.sleep(_SEGUNDOS_ENTRE_MIRADAS)


def _trabajar(nombre: str) -> None:
    salida, sys.stdout, siguiente = sys.stdout.buffer, sys.stderr, 0.0

    def enviar(*mensaje: Any) -> None:
        pickle.dump(mensaje, salida)
        salida.flush()

    def avisar(*aviso: Any) -> None:
        nonlocal siguiente
        if (ahora := time.monotonic()) > siguiente:
            siguiente = ahora + _SEGUNDOS_ENTRE_AVISOS
            enviar("aviso", aviso)

    funcion = pkgutil.resolve_name(nombre)
    enviar("listo", os.getpid())
    argumentos, con_avisos = pickle.load(sys.stdin.buffer)
    try:
        enviar("valor", funcion(*argumentos, avisar) if con_avisos else funcion(*argumentos))
    except ErrorDeJuego as error:
        enviar("error", error)


if __name__ == "__main__":
    try:
        _trabajar(sys.argv[1])
    # The node has stopped, or the memory is used up. What was not committed is undone.
    except (BrokenPipeError, EOFError, MemoryError):
        os._exit(1)
