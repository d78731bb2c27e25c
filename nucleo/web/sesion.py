"""A page's session may end, or lose a right, between its request's start and its commit."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

Permiso = Callable[[Any], bool]
_FIJOS = ("pk", "password", "is_active", "is_staff", "is_superuser")


class SesionTerminada(ErrorDeJuego):
    pass


def exigida(request: HttpRequest, puede: Permiso | None = None) -> AbstractContextManager[None]:
    """Each write in the block is refused if the session has ended, or `puede(account)` is false.

    `puede` must pickle if the block calls `subidas.procesar`.
    """
    cuenta = {campo: getattr(request.user, campo) for campo in _FIJOS}
    return sql.con_condicion(partial(_exigir, request.session.session_key, cuenta, puede))


def _exigir(sesion: str | None, campos: dict[str, Any], puede: Permiso | None) -> None:
    cuenta = get_user_model().objects.filter(**campos).first()
    if not (cuenta and Session.objects.filter(pk=sesion).exists() and (not puede or puede(cuenta))):
        raise SesionTerminada(
            "sin_permiso",
            "No se hizo nada: tu sesión terminó, o perdió ese permiso. Entra de nuevo.",
            403,
        )
