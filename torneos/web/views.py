from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from batallas.web.nodos import nodos_alcanzables
from nucleo.direcciones import es_local
from nucleo.errores import ErrorDeJuego
from nucleo.web import qr
from torneos import consultas, presentacion, retratos


@require_safe
def indice(request: HttpRequest) -> HttpResponse:
    todos = presentacion.lista(request.user.pk or 0)
    contexto = {
        "abiertos": [torneo for torneo in todos if torneo["estado"] != "terminado"],
        "terminados": [torneo for torneo in todos if torneo["estado"] == "terminado"],
    }
    return render(request, "torneos/indice.html", contexto)


@require_safe
@never_cache
def proyector(request: HttpRequest, torneo_id: int) -> HttpResponse:
    quien, pase = request.user.pk or 0, request.GET.get("pase", "")
    try:
        retrato = retratos.para(quien, torneo_id, pase)
    except ErrorDeJuego:
        raise Http404 from None
    torneo, datos = retrato.torneo, retrato.datos(quien, escritos=True)
    if consultas.visibles(quien).filter(pk=torneo_id).exists():
        pase = consultas.pase_de(quien, torneo)  # The page's socket has no session.
    entrada = reverse("jugar" if torneo.grupo else "torneos:indice").rstrip("/")
    origen, ruta = qr.origen(request), f"{reverse('jugar')}#/torneo/{torneo.pk}?unirse"
    contexto = {
        "torneo": datos,
        "pagina": {
            "torneo": datos,
            "pase": pase,
            "nodos": nodos_alcanzables(request),
            "llave": consultas.llave_de(quien, torneo),
        },
        "qr": qr.svg(origen + ruta),
        "unirse": ruta,
        "direccion": origen.removeprefix("http://") + entrada,
        "solo_aqui": es_local(urlsplit(origen).hostname or ""),
    }
    return render(request, "torneos/proyector.html", contexto)
