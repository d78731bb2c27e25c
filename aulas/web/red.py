"""The address that QR codes carry, and a code for testing the network, which signs nobody in."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aulas import actos
from aulas.web import enlaces
from aulas.web.acceso import docente_de, para_docentes
from batallas.web.nodos import nodos_alcanzables
from nucleo import direcciones
from nucleo.web import qr
from nucleo.web.formularios import actuar, leer


class _DeDireccion(forms.Form):
    direccion = forms.ChoiceField(
        choices=lambda: [(direccion, direccion) for direccion in qr.posibles()],
        required=False,
        error_messages={"invalid_choice": "Este equipo ya no tiene esa dirección. Elige otra."},
    )


@require_safe
@para_docentes
def red(request: HttpRequest) -> HttpResponse:
    prueba, posibles = qr.origen(request) + reverse("prueba_de_red"), qr.posibles()
    elegida = direcciones.elegida(settings.DATOS)
    contexto = {
        "prueba": prueba,
        "qr": qr.svg(prueba),
        "posibles": posibles.items(),
        "elegida": elegida if elegida in posibles else "",
        "perdida": "" if elegida in posibles else elegida,
    }
    return render(request, "aulas/red.html", contexto | enlaces.contexto(request))


@require_POST
@para_docentes
def elegir(request: HttpRequest) -> HttpResponse:
    def guardar() -> str:
        direccion = leer(_DeDireccion(request.POST))["direccion"]
        actos.anotar(docente_de(request), None, f"Dejó la dirección {direccion or 'automática'}.")
        direcciones.elegir(settings.DATOS, direccion)
        return f"Los códigos nuevos llevan a {qr.origen(request)}. Los ya impresos no cambian."

    return actuar(request, guardar, "aulas:red")


@require_safe
@never_cache
def prueba(request: HttpRequest) -> HttpResponse:
    """For a phone, with no account. The page tries each node's WebSocket."""
    nodos = nodos_alcanzables(request) or [f"{request.scheme}://{request.get_host()}"]
    return render(request, "aulas/prueba_de_red.html", {"nodos": nodos})
