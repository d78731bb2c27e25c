"""What every HTTP endpoint shares: the bearer token and the `Idempotency-Key` header."""

import functools
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Schema
from ninja.security import HttpBearer

from entrenadores import cuentas, recibos
from entrenadores.models import Entrenador
from nucleo import protocolo, sql
from nucleo.errores import ErrorDeJuego


class ErrorDeApi(Schema):
    error: str
    mensaje: str


class Portador(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Entrenador | None:
        return cuentas.titular(token)


def entrenador_de(request: HttpRequest) -> Entrenador:
    """The trainer that the route's `auth` let in."""
    entrenador = getattr(request, "auth", None)
    assert isinstance(entrenador, Entrenador)
    return entrenador


def respuesta_de_error(error: ErrorDeJuego) -> HttpResponse:
    return JsonResponse({"error": error.codigo, "mensaje": error.mensaje}, status=error.estado)


def escritura(vista: Callable[..., Any]) -> Callable[..., Any]:
    """Run a view in a write transaction, once per `Idempotency-Key`. It goes under `@router.post`.

    The view returns a dict, a list or a schema. An `ErrorDeJuego` rolls back what it wrote.
    """

    @functools.wraps(vista)
    def envuelta(request: HttpRequest, **argumentos: Any) -> Any:
        unica = request.headers.get("Idempotency-Key")
        with sql.transaccion():
            if unica is None:
                return vista(request, **argumentos)
            return _una_vez(request, unica, lambda: vista(request, **argumentos))

    return envuelta


def _una_vez(request: HttpRequest, unica: str, accion: Callable[[], Any]) -> Any:
    if not protocolo.unica_valida(unica):
        raise ErrorDeJuego(
            "mensaje_invalido",
            f"Idempotency-Key debe tener de 1 a {protocolo.MAXIMO_DE_UNICA} caracteres.",
        )
    entrenador_id, clave = entrenador_de(request).pk, f"http:{unica}"
    recibo = recibos.buscar(entrenador_id, clave)
    if recibo is None:
        try:
            with transaction.atomic():
                cuerpo = accion()
            recibo = {"cuerpo": cuerpo.model_dump() if isinstance(cuerpo, Schema) else cuerpo}
        except ErrorDeJuego as error:
            recibo = {"error": error.args}
        recibos.guardar(entrenador_id, clave, {**recibo, "ruta": request.path})
    elif recibo["ruta"] != request.path:
        raise ErrorDeJuego(
            "unica_repetida", "Esa Idempotency-Key ya se usó en otra ruta. Envía una nueva.", 409
        )
    if "error" in recibo:
        return respuesta_de_error(ErrorDeJuego(*recibo["error"]))
    return recibo["cuerpo"]
