"""Saying what is wrong with the disk or the database, and what to do about it."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as ErrorDeBase
from django.db import connection
from filelock import Timeout

from nucleo.nombres import limpiar
from pokebatalla.archivos.respaldo import regreso

AVERIAS = (OSError, ErrorDeBase)


def explicar(error: BaseException) -> str:
    causa, codigo = limpiar(str(error)), getattr(error, "errno", None)
    lugar = getattr(error, "filename", None) or settings.DATOS
    if isinstance(error, Timeout):
        return f"Otro proceso lleva demasiado tiempo con los archivos de {lugar}. Ciérralo."
    if codigo in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "disk is full" in causa:
        return f"El disco está lleno: no se puede escribir en {lugar}. Libera espacio."
    if codigo in (errno.EROFS, errno.EACCES, errno.EPERM) or "readonly" in causa:
        return f"{lugar} es de solo lectura o no hay permiso para usarlo. Revisa los permisos."
    if isinstance(error, OSError):
        return f"No se puede usar {lugar}: {error.strerror or causa}."
    if connection.vendor != "sqlite":
        return f"PostgreSQL no responde como debe ({causa}). Revisa DATABASE_URL."
    base = connection.settings_dict["NAME"]
    if "no such table" in causa:
        return (
            f"A {base} le faltan tablas. Si se borró con el servidor en marcha, reinícialo, y se "
            "reconstruirá a partir de los archivos."
        )
    if "not a database" in causa or "malformed" in causa:
        salida = regreso.al_ultimo() or (
            "Recupera un respaldo con: restaurar ARCHIVO. O sácala de la carpeta, y se "
            "reconstruirá a partir de los archivos."
        )
        return f"La base de datos {base} está dañada. {salida}"
    return f"No se puede usar {base} ({causa}). Revisa el espacio y los permisos del disco."


@contextmanager
def explicadas() -> Iterator[None]:
    """For commands: Django prints a `CommandError` without a traceback, and exits 1."""
    try:
        yield
    except AVERIAS as error:
        raise CommandError(explicar(error)) from error
