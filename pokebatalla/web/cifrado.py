"""Keeps teachers' and admins' pages and cookies from crossing a network in the clear."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.html import format_html

from nucleo.web.canal import Canal

_DEL_PERSONAL = ("/aulas/", "/admin/", "/laberintos/editor/")
_NEGATIVA = """<!doctype html><html lang="es"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Pokebatalla</title>
<h1>Hace falta HTTPS</h1><p>{}</p></html>"""


def solo_cifrado(siguiente: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """It goes before the sessions' middleware."""

    def atender(request: HttpRequest) -> HttpResponseBase:
        return _desviar(request) or _proteger(request, siguiente(request))

    return atender


def _desviar(request: HttpRequest) -> HttpResponse | None:
    canal = Canal.de(request)
    if not canal.en_claro:
        return None
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    if not f"{request.path_info}/".startswith(_DEL_PERSONAL):
        return None
    request.get_host()  # Refuses a foreign name before it goes into an address.
    if canal.origen_seguro:
        # With 303, a form that was sent in the clear is dropped and not sent again.
        destino = canal.origen_seguro + request.get_full_path()
        return HttpResponse(status=303, headers={"Location": destino})
    return HttpResponse(format_html(_NEGATIVA, canal.negativa().mensaje), status=403)


def _proteger(request: HttpRequest, respuesta: HttpResponseBase) -> HttpResponseBase:
    """A browser sends a host's cookies to all its ports, the students' plain one included."""
    if request.is_secure():
        for galleta in respuesta.cookies.values():
            galleta["secure"] = True
    return respuesta
