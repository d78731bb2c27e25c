from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from batallas.web.nodos import nodos_alcanzables
from nucleo.web import qr
from torneos import presentacion
from torneos.models import Torneo
from torneos.presentacion import Retrato


@require_safe
def indice(request: HttpRequest) -> HttpResponse:
    todos = presentacion.lista()
    contexto = {
        "abiertos": [torneo for torneo in todos if torneo["estado"] != "terminado"],
        "terminados": [torneo for torneo in todos if torneo["estado"] == "terminado"],
    }
    return render(request, "torneos/indice.html", contexto)


@require_safe
@never_cache
def proyector(request: HttpRequest, torneo_id: int) -> HttpResponse:
    torneo = get_object_or_404(Torneo.objects.select_related("organizador"), pk=torneo_id)
    datos = Retrato(torneo).datos(request.user.pk or 0)
    origen, ruta = qr.origen(request), f"{reverse('jugar')}#/torneo/{torneo.pk}?unirse"
    contexto = {
        "torneo": datos,
        "pagina": {
            "torneo": datos,
            "nodos": nodos_alcanzables(request),
            "csrf": get_token(request) if datos["diriges"] else None,
        },
        "qr": qr.svg(origen + ruta),
        "unirse": ruta,
        "direccion": origen.removeprefix("http://") + reverse("torneos:indice").rstrip("/"),
        "solo_aqui": qr.es_local(urlsplit(origen).hostname or ""),
    }
    return render(request, "torneos/proyector.html", contexto)
