"""Under `/api/`, an error that no route answered still has the API's shape."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import sync_and_async_middleware

from entrenadores.api import respuesta_de_error
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar


@sync_and_async_middleware
def errores_de_api(siguiente: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """A middleware and not `handler404`: django-ninja answers a wrong method by itself."""

    async def asincrono(request: HttpRequest) -> HttpResponseBase:
        return _en_json(request, await siguiente(request))

    def sincrono(request: HttpRequest) -> HttpResponseBase:
        return _en_json(request, siguiente(request))

    return asincrono if iscoroutinefunction(siguiente) else sincrono


def _en_json(request: HttpRequest, respuesta: HttpResponseBase) -> HttpResponseBase:
    if (
        respuesta.status_code < 400
        or not request.path_info.startswith("/api/")
        or respuesta.get("Content-Type", "").startswith("application/json")
    ):
        return respuesta
    nueva = respuesta_de_error(_explicar(request, respuesta))
    for cabecera, valor in respuesta.items():
        if not cabecera.lower().startswith("content-"):
            nueva[cabecera] = valor
    return nueva


def _explicar(request: HttpRequest, respuesta: HttpResponseBase) -> ErrorDeJuego:
    match estado := respuesta.status_code:
        case 404:
            mensaje = f"No existe la ruta {citar(request.path)}. Mira /api/docs."
            return ErrorDeJuego("no_encontrado", mensaje, estado)
        case 405:
            validos = ", ".join(sorted(respuesta.get("Allow", "").split(", ")))
            mensaje = f"Esa ruta no admite {citar(request.method or '')}. Usa: {validos}."
            return ErrorDeJuego("metodo_no_permitido", mensaje, estado)
        case 403:
            return ErrorDeJuego(
                "sin_permiso", "No tienes permiso. Entra de nuevo y repite.", estado
            )
        case _ if estado < 500:
            mensaje = (
                "La petición es demasiado grande, está mal formada o usa un nombre de servidor "
                "que no está en POKEBATALLA_HOSTS."
            )
            return ErrorDeJuego("mensaje_invalido", mensaje, estado)
    mensaje = "El servidor falló. Inténtalo otra vez; si se repite, avisa a quien lo administra."
    return ErrorDeJuego("error_interno", mensaje, estado)
