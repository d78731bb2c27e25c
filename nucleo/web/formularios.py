"""HTML forms that act once, however often a double click, a reload or Back sends them.

A page has a key: its `unica` field, which `una-vez.js` keeps the same after Back, or else its CSRF
token, which is masked afresh for every page. A form that the server draws for one act, such as a
preview's, has its own key in `envio`. The key, the address and the fields together name the act.

An act that adds, such as giving coins, must not be done again because a field was corrected. It
passes `segun`: the only fields that tell one act from another, which may be none.
"""

import hashlib
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

import orjson
from django import forms
from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.utils.crypto import salted_hmac

from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

_T = TypeVar("_T")
Segun = Collection[str] | None
REPETIDO = (
    "Este envío ya se había hecho, y no se repite: ahora no se ha guardado nada. Mira cómo está, "
    "y si falta algo, hazlo de nuevo."
)
_CLAVES = ("envio", "unica", "csrfmiddlewaretoken")
# The admin's buttons, which say only where to go afterwards.
_SALIDAS = ("_save", "_continue", "_addanother")


class Recibos(Protocol):
    def buscar(self, entrenador_id: int, unica: str) -> dict[str, Any] | None: ...

    def guardar(self, entrenador_id: int, unica: str, respuesta: dict[str, Any]) -> None: ...


_recibos: Recibos


def usar_recibos(recibos: Recibos) -> None:
    """Receipts belong to accounts, which are in an app above this one."""
    global _recibos
    _recibos = recibos


@dataclass(frozen=True)
class Envio:
    """One act of a signed-in user. Every sending of that act gives an equal `Envio`."""

    cuenta: int
    # Never stored, and known only through the page, so cards and passwords may be derived from it.
    secreto: str

    @classmethod
    def de(cls, request: HttpRequest, segun: Segun = None) -> Self:
        def cuenta(campo: str) -> bool:
            return campo not in (*_CLAVES, *_SALIDAS) if segun is None else campo in segun

        clave = next(filter(None, map(request.POST.get, _CLAVES)), secrets.token_hex(16))
        campos = sorted(par for par in request.POST.lists() if cuenta(par[0]))
        subidos = [_resumir(s) for c, lista in request.FILES.lists() if cuenta(c) for s in lista]
        return cls.con_clave(request, clave, request.path, *campos, *subidos)

    @classmethod
    def con_clave(cls, request: HttpRequest, clave: str, ruta: str, *campos: object) -> Self:
        """For asking, from another request, how an act ended."""
        cuenta = request.user.pk or 0
        acto = orjson.dumps([cuenta, clave, ruta, campos])
        return cls(cuenta, salted_hmac(__name__, acto, algorithm="sha256").hexdigest())

    def recibo(self) -> dict[str, Any] | None:
        """What `anotar` was given, or None if the act has not been done."""
        return _recibos.buscar(self.cuenta, self._unica)

    def anotar(self, recibo: dict[str, Any]) -> None:
        """Call it in the transaction that acts."""
        _recibos.guardar(self.cuenta, self._unica, recibo)

    def una_vez(self, accion: Callable[[], _T]) -> _T:
        """What `accion` returned, as JSON keeps it, the one time that it ran without raising."""
        with sql.transaccion():
            if (recibo := self.recibo()) is None:
                self.anotar(recibo := {"resultado": accion()})
        resultado: _T = recibo["resultado"]
        return resultado

    @property
    def _unica(self) -> str:
        return f"formulario:{hashlib.sha256(self.secreto.encode()).hexdigest()}"


def leer(formulario: forms.Form) -> dict[str, Any]:
    """A bound form's values. What is wrong with them is raised as a refusal."""
    if not formulario.is_valid():
        causas = (str(causa) for errores in formulario.errors.values() for causa in errores)
        raise ErrorDeJuego("argumentos_invalidos", " ".join(dict.fromkeys(causas)))
    return formulario.cleaned_data


def actuar(
    request: HttpRequest, accion: Callable[[], str], *destino: Any, segun: Segun = None
) -> HttpResponse:
    """Act once, and go to `destino` with the sentence that `accion` returns, or its refusal."""
    dicho: list[str] = []
    try:
        Envio.de(request, segun).una_vez(lambda: dicho.append(accion()))
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
    else:
        if dicho:
            messages.success(request, dicho[0])
        else:
            _avisar_de_que_se_repite(request)
    return redirect(*destino)


def responder(
    request: HttpRequest, vista: Callable[[], HttpResponse], segun: Segun = None
) -> HttpResponse:
    """`actuar` for a view that gives its own reply, as the admin's do. Call it in a transaction.

    A view has acted if it redirects with no error message, or closes one of the admin's pop-ups.
    """
    envio = Envio.de(request, segun)
    match envio.recibo():
        case {"pagina": pagina}:
            return HttpResponse(pagina)
        case {"destino": destino}:
            _avisar_de_que_se_repite(request)
            return HttpResponseRedirect(destino)
    anteriores = len(_avisos(request))
    respuesta = vista()
    if any(aviso.level >= messages.ERROR for aviso in _avisos(request)[anteriores:]):
        return respuesta
    if isinstance(respuesta, HttpResponseRedirect):
        envio.anotar({"destino": respuesta.url})
    elif isinstance(respuesta, SimpleTemplateResponse) and _cierra_una_ventana(respuesta):
        envio.anotar({"pagina": respuesta.render().content.decode()})
    return respuesta


def _avisar_de_que_se_repite(request: HttpRequest) -> None:
    """What the first reply said may no longer be true, so it is dropped if it is still waiting."""
    list(messages.get_messages(request))
    messages.warning(request, REPETIDO)


def _resumir(subido: UploadedFile) -> str:
    resumen = hashlib.sha256()
    for trozo in subido.chunks():
        resumen.update(trozo)
    subido.seek(0)
    return resumen.hexdigest()


def _avisos(request: HttpRequest) -> list[Message]:
    """The messages that wait to be shown. They go on waiting."""
    almacen = messages.get_messages(request)
    avisos = list(almacen)
    if isinstance(almacen, BaseStorage):
        almacen.used = False
    return avisos


def _cierra_una_ventana(respuesta: SimpleTemplateResponse) -> bool:
    return "popup_response_data" in (respuesta.context_data or {})
