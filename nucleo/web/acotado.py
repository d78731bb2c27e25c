"""Parsing a small file in a process that is killed if it takes too much memory or time.

A library can turn a few kilobytes into gigabytes. The process is watched from outside, because
neither macOS nor Windows honours `RLIMIT_AS`. Unlike `aparte`, it does not start Django.
"""

import os
import pickle
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

import psutil

from nucleo.errores import ErrorDeJuego

_SEGUNDOS_ENTRE_MIRADAS = 0.02


class Desbordado(Exception):
    """The process passed a limit, or died."""


def leer(funcion: str, contenido: bytes, *, segundos: float, memoria: int) -> Any:
    """What `funcion`, named as `module:name`, returns for `contenido`, or its `ErrorDeJuego`.

    The limits count from the end of its imports. `segundos` are of CPU, so that a busy machine
    refuses no more files than an idle one.
    """
    with (
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, funcion],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        ) as hijo,
        ThreadPoolExecutor(1) as hilo,
    ):
        assert hijo.stdout
        if not (pid := hijo.stdout.readline()):
            raise Desbordado
        proceso = psutil.Process(int(pid))
        hasta_segundos = sum(proceso.cpu_times()[:2]) + segundos
        hasta_memoria = proceso.memory_info().rss + memoria
        respuesta = hilo.submit(hijo.communicate, contenido)
        while not wait([respuesta], _SEGUNDOS_ENTRE_MIRADAS).done:
            with suppress(psutil.NoSuchProcess):
                lento = sum(proceso.cpu_times()[:2]) > hasta_segundos
                if lento or proceso.memory_info().rss > hasta_memoria:
                    proceso.kill()
    if hijo.returncode:
        raise Desbordado
    resultado = pickle.loads(respuesta.result()[0])
    if isinstance(resultado, ErrorDeJuego):
        raise resultado
    return resultado


def _trabajar(nombre: str) -> None:
    funcion = pkgutil.resolve_name(nombre)
    print(os.getpid(), flush=True)  # On Windows, the parent started only a launcher.
    try:
        resultado = funcion(sys.stdin.buffer.read())
    except ErrorDeJuego as error:
        resultado = error
    pickle.dump(resultado, sys.stdout.buffer)


if __name__ == "__main__":
    _trabajar(sys.argv[1])
