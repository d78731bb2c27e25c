"""The page of the game in the browser. It only starts the app, which speaks the protocol."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from batallas.bots import DIFICULTADES
from batallas.variantes import VARIANTES
from batallas.web.nodos import nodos_alcanzables
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.reglas import NIVEL_MAXIMO
from nucleo.web import qr

_MAXIMO_DE_RUTA = 200


@require_safe
@never_cache
@gzip_page
def pagina(request: HttpRequest) -> HttpResponse:
    datos = {
        "nodos": nodos_alcanzables(request),
        "origen": qr.origen(request),
        "tipos": sorted(TIPOS),
        "rarezas": RAREZAS,
        "nivel_maximo": NIVEL_MAXIMO,
        "dificultades": list(DIFICULTADES),
        "variantes": [variante.datos() for variante in VARIANTES.values()],
    }
    return render(request, "jugar/jugar.html", {"pagina": datos})


@require_safe
@cache_control(private=True, max_age=60)
def codigo_qr(request: HttpRequest) -> HttpResponse:
    """The QR code of `/jugar/#/<ruta>`, by an address that a phone can reach."""
    ruta = request.GET.get("ruta", "")[:_MAXIMO_DE_RUTA]
    imagen = qr.svg(f"{qr.origen(request)}{reverse('jugar')}#/{ruta}")
    suelta = imagen.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
    return HttpResponse(suelta, content_type="image/svg+xml")


@require_safe
def manifiesto(request: HttpRequest) -> HttpResponse:
    iconos = [
        {"src": static(f"jugar/icono-{lado}.png"), "sizes": f"{lado}x{lado}", "purpose": uso}
        for lado in (192, 512)
        for uso in ("any", "maskable")
    ]
    datos = {
        "name": "Pokebatalla",
        "lang": "es",
        "description": "Batallas Pokémon por turnos, contra tus amigos o contra bots.",
        "start_url": reverse("jugar"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#1c1838",
        "theme_color": "#1c1838",
        "icons": iconos,
    }
    return JsonResponse(datos, content_type="application/manifest+json")
