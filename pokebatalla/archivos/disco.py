"""Replacing a file in one step, without ever covering an edit that has not been read."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PRIVADO = 0o600
PUBLICO = 0o666  # Less the umask.
_BUFER = 1 << 18
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2
_renameat2 = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None


def firma(ruta: Path) -> str:
    """Differs after any write, and survives a rename. Empty if there is no such file."""
    try:
        estado = ruta.stat()
    except FileNotFoundError:
        return ""
    return f"{estado.st_size}:{estado.st_mtime_ns}"


def auxiliares(base: Path) -> list[Path]:
    """The files that SQLite keeps beside a database."""
    return [base.with_name(base.name + sufijo) for sufijo in ("-wal", "-shm", "-journal")]


def abrir(ruta: Path, modo: str, permisos: int) -> IO[bytes]:
    """`permisos` applies if the file is created, from its first byte."""
    return open(ruta, modo, _BUFER, opener=lambda r, banderas: os.open(r, banderas, permisos))


def asentar(archivo: IO[bytes]) -> None:
    archivo.flush()
    os.fsync(archivo.fileno())
    if sys.platform == "darwin":  # Its `fsync` leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network share cannot.
            fcntl.fcntl(archivo, fcntl.F_FULLFSYNC)


class Borrador:
    """The next version of a file, beside it until it is published."""

    def __init__(self, ruta: Path, temporal: Path, archivo: IO[bytes]) -> None:
        self._ruta, self._temporal, self.archivo = ruta, temporal, archivo

    def cerrar(self) -> str:
        """Put it on the disk, and return the signature that it will have."""
        if not self.archivo.closed:
            asentar(self.archivo)
            self.archivo.close()
            # The system stamps files in steps of milliseconds, and an edit could land in ours.
            os.utime(self._temporal, ns=(time.time_ns(),) * 2)
        return firma(self._temporal)

    def publicar(self, esperada: str | None = None) -> bool:
        """Replace the file, unless its signature is no longer `esperada`."""
        self.cerrar()
        if esperada is not None and firma(self._ruta) != esperada:
            return False
        # An editor may save right after that check. Swapping lets us look at what was replaced.
        if esperada and _intercambiar(self._temporal, self._ruta):
            if firma(self._temporal) == esperada:
                return True
            self._temporal.replace(self._ruta)
            return False
        self._temporal.replace(self._ruta)
        return True


@contextmanager
def borrador(ruta: Path, permisos: int) -> Iterator[Borrador]:
    """One writer at a time. The name is fixed, so what a killed process left is reused."""
    temporal = ruta.with_name(f".{ruta.name}.nuevo")
    temporal.unlink(missing_ok=True)
    try:
        with abrir(temporal, "wb", permisos) as archivo:
            yield Borrador(ruta, temporal, archivo)
    finally:
        temporal.unlink(missing_ok=True)


def _intercambiar(una: Path, otra: Path) -> bool:
    """False where the system or the file system cannot."""
    if _renameat2 is None:
        return False
    rutas = (_AT_FDCWD, os.fsencode(una), _AT_FDCWD, os.fsencode(otra))
    return bool(_renameat2(*rutas, _RENAME_EXCHANGE) == 0)
