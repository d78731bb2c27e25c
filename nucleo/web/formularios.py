"""HTML forms that act once, however often a double click, a reload or Back sends them.

A page has a key: its `unica` field, which `una-vez.js` keeps the same after Back, or else its CSRF
token, which is masked afresh for every page. With all else that was sent, the key names the act.
So one page can do several things, and each of them once.
"""

import hashlib
import html
from collections.abc import Callable
from typing import Any, Protocol

import orjson
from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import SimpleTemplateResponse
from django.utils.crypto import salted_hmac
from django.utils.html import strip_tags
from django.utils.safestring import SafeData

REPETIDO = (
    "Este envío ya se había hecho, y no se repite. Para hacerlo otra vez, abre de nuevo la página."
)
_DE_LA_PAGINA = ("unica", "csrfmiddlewaretoken")


class Recibos(Protocol):
    def buscar(self, entrenador_id: int, unica: str) -> dict[str, Any] | None: ...

    def guardar(self, entrenador_id: int, unica: str, respuesta: dict[str, Any]) -> None: ...


_recibos: Recibos


def usar_recibos(recibos: Recibos) -> None:
    """Receipts belong to accounts, which are in an app above this one."""
    global _recibos
    _recibos = recibos


def huella(request: HttpRequest) -> str | None:
    """The same for every sending of one act. It is keyed, because a field may be a password."""
    clave = next(filter(None, map(request.POST.get, _DE_LA_PAGINA)), None)
    if clave is None:
        return None
    # The button says only where to go afterwards: `_save`, `_continue` or `_addanother`.
    omitidos = (*_DE_LA_PAGINA, "_save", "_continue", "_addanother")
    campos = sorted(par for par in request.POST.lists() if par[0] not in omitidos)
    subidos = [_resumir(subido) for _, lista in request.FILES.lists() for subido in lista]
    envio = orjson.dumps([clave, request.path, campos, subidos])
    return salted_hmac(__name__, envio, algorithm="sha256").hexdigest()


def _resumir(subido: UploadedFile) -> str:
    resumen = hashlib.sha256()
    for trozo in subido.chunks():
        resumen.update(trozo)
    subido.seek(0)
    return resumen.hexdigest()


def una_vez(request: HttpRequest, vista: Callable[[], HttpResponse]) -> HttpResponse:
    """Run a signed-in user's POST, unless it has been run. Call it in a write transaction.

    A view has acted if it redirects with no error message, or closes one of the admin's pop-ups.
    """
    if (envio := huella(request)) is None or (cuenta := request.user.pk) is None:
        return vista()
    unica = f"formulario:{envio}"
    if recibo := _recibos.buscar(cuenta, unica):
        return _repetir(request, recibo)
    anteriores = len(_avisos(request))
    respuesta = vista()
    if isinstance(respuesta, HttpResponseRedirect):
        recibo = {"destino": respuesta.url}
    elif isinstance(respuesta, SimpleTemplateResponse) and _cierra_una_ventana(respuesta):
        recibo = {"pagina": respuesta.render().content.decode()}
    else:
        return respuesta
    avisos = _avisos(request)[anteriores:]
    if all(aviso.level < messages.ERROR for aviso in avisos):
        recibo["avisos"] = [(aviso.level, _llano(aviso.message)) for aviso in avisos]
        _recibos.guardar(cuenta, unica, recibo)
    return respuesta


def _avisos(request: HttpRequest) -> list[Message]:
    """Those that wait to be shown, and go on waiting."""
    almacen = messages.get_messages(request)
    avisos = list(almacen)
    if isinstance(almacen, BaseStorage):
        almacen.used = False
    return avisos


def _cierra_una_ventana(respuesta: SimpleTemplateResponse) -> bool:
    return "popup_response_data" in (respuesta.context_data or {})


def _llano(texto: str) -> str:
    return html.unescape(strip_tags(texto)) if isinstance(texto, SafeData) else str(texto)


def _repetir(request: HttpRequest, recibo: dict[str, Any]) -> HttpResponse:
    """The first reply may never have arrived, so what it said is said again."""
    if "pagina" in recibo:
        return HttpResponse(recibo["pagina"])
    list(messages.get_messages(request))  # If it did arrive, they may be waiting still.
    for nivel, texto in recibo["avisos"]:
        messages.add_message(request, nivel, texto)
    messages.warning(request, REPETIDO)
    return HttpResponseRedirect(recibo["destino"])
