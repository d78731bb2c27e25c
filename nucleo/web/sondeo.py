"""Answering cheaply an open page that asks whether it is still true. See `al_dia.js`."""

import functools
import hashlib
from collections.abc import Callable
from typing import Any

from django.db.models import F, Sum
from django.http import HttpRequest, HttpResponse

from nucleo.models import Revision

Vista = Callable[..., HttpResponse]
_CABECERA = "Sondeo"
_RESTO = 1 << 31  # Keeps the sum of every stamp within 64 bits.


def sello_de_los_datos(**_: Any) -> object:
    """Differs after any change to an account, a result, a group or the catalogue."""
    return Revision.objects.aggregate(suma=Sum(F("sello") % _RESTO))["suma"]


def si_cambia(*sellos: Callable[..., object]) -> Callable[[Vista], Vista]:
    """A page that asks again gets an empty 204 while `sellos` return what they returned before.

    Each is called with the address's arguments.
    """

    def decorar(vista: Vista) -> Vista:
        @functools.wraps(vista)
        def sondeada(request: HttpRequest, *args: Any, **argumentos: Any) -> HttpResponse:
            estado = repr([request.user.pk, *(sello(**argumentos) for sello in sellos)])
            sello = hashlib.blake2b(estado.encode(), digest_size=12).hexdigest()
            if request.headers.get(_CABECERA) == sello:
                respuesta = HttpResponse(status=204)
            else:
                request.sello = sello  # type: ignore[attr-defined]
                respuesta = vista(request, *args, **argumentos)
            respuesta[_CABECERA] = sello
            return respuesta

        return sondeada

    return decorar
