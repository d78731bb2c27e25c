"""What every HTTP endpoint shares: the bearer token and the `Idempotency-Key` header."""

import functools
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Schema
from ninja.security import HttpBearer

from entrenadores import cuentas, recibos
from entrenadores.models import Entrenador
from nucleo import protocolo
from nucleo.errores import ErrorDeJuego
from nucleo.web import sesion
from nucleo.web.canal import Canal


class ErrorDeApi(Schema):
    error: str
    mensaje: str


class Portador(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Entrenador | None:
        entrenador = cuentas.titular(token)
        cuentas.exigir_cifrado(entrenador, Canal.de(request))
        return entrenador


def token_de(request: HttpRequest) -> str:
    return request.headers.get("Authorization", "").partition(" ")[2]


def entrenador_de(request: HttpRequest) -> Entrenador:
    """The trainer that the route's `auth` let in."""
    entrenador = getattr(request, "auth", None)
    assert isinstance(entrenador, Entrenador)
    return entrenador


def respuesta_de_error(error: ErrorDeJuego) -> HttpResponse:
    return JsonResponse({"error": error.codigo, "mensaje": error.mensaje}, status=error.estado)


def escritura(vista: Callable[..., Any]) -> Callable[..., Any]:
    """Run a view in a write transaction, once per `Idempotency-Key`. It goes under `@router.post`.

    The view returns a dict, a list or a schema. An `ErrorDeJuego` rolls back what it wrote. It
    has its caller's lock, and may be run again: see `sql.escribir`.
    """

    @functools.wraps(vista)
    def envuelta(request: HttpRequest, **argumentos: Any) -> Any:
        unica = request.headers.get("Idempotency-Key")
        if unica is not None and not protocolo.unica_valida(unica):
            raise ErrorDeJuego(
                "mensaje_invalido",
                f"Idempotency-Key debe tener de 1 a {protocolo.MAXIMO_DE_UNICA} caracteres.",
            )

        def actuar() -> Any:
            cuerpo = vista(request, **argumentos)
            return cuerpo.model_dump() if isinstance(cuerpo, Schema) else cuerpo

        clave = None if unica is None else f"http:{unica}"
        cuenta = entrenador_de(request)
        if cuenta is getattr(request, "user", None):  # A teacher's page, which has no token.
            with sesion.exigida(request):
                return recibos.escribir(cuenta.pk, clave, actuar, request.path)
        acceso = cuentas.resumir(token_de(request))
        return recibos.escribir(cuenta.pk, clave, actuar, request.path, acceso=acceso)

    return envuelta
