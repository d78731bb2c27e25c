"""Asking for an administrator's name and password at the terminal."""

import getpass
import sys

from django.core.management import CommandError

from aulas import grupos
from entrenadores import cuentas
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego


def preguntar(pregunta: str, *, oculta: bool = False) -> str:
    try:
        # Off a terminal, `getpass` would look for one instead of reading the pipe.
        return getpass.getpass(pregunta) if oculta and sys.stdin.isatty() else input(pregunta)
    except (EOFError, KeyboardInterrupt):
        raise CommandError("Cancelado: no se ha cambiado nada.") from None


def pedir_clave() -> str:
    clave = preguntar("Clave: ", oculta=True)
    if preguntar("Repítela: ", oculta=True) != clave:
        raise CommandError("Las dos claves no coinciden. Repite la orden.")
    return clave


def clave_de_docente(cuenta: Entrenador) -> str | None:
    """The hash of a new password for an account that becomes a teacher. None if it is one."""
    if grupos.es_docente(cuenta):
        return None
    print(
        f"La cuenta {cuenta} ya existe, y pudo crearla otra persona. Como docente tendrá una clave "
        "nueva, y se cerrarán sus sesiones. Ctrl-C lo cancela."
    )
    return cifrar(pedir_clave())


def cifrar(clave: str) -> str:
    try:
        return cuentas.cifrar(clave)
    except ErrorDeJuego as error:
        raise CommandError(error.mensaje) from error
