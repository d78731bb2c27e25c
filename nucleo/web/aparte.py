"""Reading a large upload in a process of its own.

A thread would not do: decoding, parsing and freeing it are each one long call that keeps the
interpreter, and with it the node's event loop.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import django
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile

from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

_T = TypeVar("_T")
Aviso = Callable[..., None]
_SEGUNDOS_ENTRE_AVISOS = 0.2


def procesar(
    subido: UploadedFile, funcion: Callable[[bytes, Aviso], _T], avisar: Aviso = lambda *_: None
) -> _T:
    """`funcion(content, avisar)`, which must pickle, as must its result and its `ErrorDeJuego`.

    A file that Django has kept in memory is small, and is read here. A large one is used up.
    """
    if not isinstance(subido, TemporaryUploadedFile):
        return funcion(subido.read(), avisar)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, subido.temporary_file_path()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the server.
    ) as hijo:
        assert hijo.stdin and hijo.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            with hijo.stdin:
                pickle.dump((funcion, sql.condicion.get()), hijo.stdin)
            while True:
                match pickle.load(hijo.stdout):
                    case "leido", _:
                        # Left for long, it is written to the disk, and commits wait behind it.
                        subido.close()
                    case "aviso", argumentos:
                        avisar(*argumentos)
                    case "error", error:
                        raise error
                    case _, valor:
                        resultado: _T = valor
                        return resultado
    raise ErrorDeJuego(
        "error_interno",
        "El proceso que leía el archivo terminó sin contestar, quizá por falta de memoria. Mira si "
        "llegó a importarse, y si no, divídelo en varios.",
        500,
    )


def _trabajar(ruta: Path) -> None:
    salida, sys.stdout, siguiente = sys.stdout.buffer, sys.stderr, 0.0

    def enviar(*mensaje: Any) -> None:
        pickle.dump(mensaje, salida)
        salida.flush()

    def avisar(*argumentos: Any) -> None:
        nonlocal siguiente
        if (ahora := time.monotonic()) > siguiente:
            siguiente = ahora + _SEGUNDOS_ENTRE_AVISOS
            enviar("aviso", argumentos)

    contenido = _leer(ruta)
    enviar("leido", None)
    django.setup()
    funcion, condicion = pickle.load(sys.stdin.buffer)
    sql.condicion.set(condicion)
    try:
        enviar("valor", funcion(contenido, avisar))
    except ErrorDeJuego as error:
        enviar("error", error)


def _leer(ruta: Path) -> bytes:
    # Windows lets a second process open a temporary file only if it too says that it is one.
    extra = getattr(os, "O_TEMPORARY", 0)
    with open(ruta, "rb", opener=lambda r, modo: os.open(r, modo | extra)) as archivo:
        return archivo.read()


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # The node has stopped. What was not committed is undone.
        _trabajar(Path(sys.argv[1]))
