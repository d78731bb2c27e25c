"""Reading a teacher's forms, and acting once on each.

As in `nucleo.web.formularios`, but an act's receipt holds its result: a sheet of cards that is
asked for again must show the same students.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aulas.models import Alumno, Grupo
from aulas.web.acceso import docente_de
from entrenadores import recibos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import numero
from nucleo.web.formularios import huella

_T = TypeVar("_T")


def semilla(request: HttpRequest) -> str:
    """The same for every sending of this form, and a secret from all but its page."""
    if (envio := huella(request)) is None:
        raise ErrorDeJuego("mensaje_invalido", "Al formulario le falta algo. Recarga la página.")
    return envio


def una_vez(request: HttpRequest, accion: Callable[[], _T]) -> _T:
    """What `accion` returned, as JSON keeps it, the one time that it ran."""
    actuar = partial(recibos.una_vez, docente_de(request).pk, _unica(request), accion)
    resultado: _T = recibos.datos_de(sql.escribir(actuar))
    return resultado


def ya_hecho(request: HttpRequest) -> bool:
    return recibos.buscar(docente_de(request).pk, _unica(request)) is not None


def actuar(request: HttpRequest, accion: Callable[[], str], *destino: Any) -> HttpResponse:
    """Act once, and go to `destino` with the sentence that `accion` returns, or its refusal."""
    try:
        messages.success(request, una_vez(request, accion))
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
    return redirect(*destino)


def numeros(request: HttpRequest, campo: str) -> list[int]:
    return [n for texto in request.POST.getlist(campo) if (n := numero(texto)) is not None]


def alumnos_marcados(request: HttpRequest, grupo: Grupo, campo: str = "alumnos") -> list[Alumno]:
    ids = set(numeros(request, campo))
    marcados = list(grupo.alumnos.filter(pk__in=ids).select_related("entrenador"))
    if not ids:
        raise ErrorDeJuego("argumentos_invalidos", "Marca antes a uno o más alumnos.")
    if len(marcados) < len(ids):
        raise ErrorDeJuego(
            "argumentos_invalidos", "Alguien ya no está en este grupo. Márcalos de nuevo."
        )
    return marcados


def _unica(request: HttpRequest) -> str:
    return f"aula:{hashlib.sha256(semilla(request).encode()).hexdigest()}"
