"""The two single-page apps, what makes them installable, and the uploaded pictures."""

from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from laberintos import catalogo, documento, imagenes
from laberintos.api_del_editor import puede_editar
from laberintos.partidas import PREMIO

_APLICACIONES = {
    "jugar": ("Acá hay gato encerrado…", "Laberintos"),
    "editor": ("Editor de laberintos", "Editor"),
}


@require_safe
def jugar(request: HttpRequest) -> HttpResponse:
    # The API needs an account. With this list, a visitor sees the lobby before making one.
    contexto = {"laberintos": catalogo.publicados(), "premio": PREMIO}
    return render(request, "laberintos/jugar.html", contexto)


@require_safe
@never_cache
@staff_member_required
def editor(request: HttpRequest) -> HttpResponse:
    if not puede_editar(request.user):
        negativa = {
            "estado": 403,
            "titulo": "No puedes editar laberintos",
            "mensaje": "Pide a un superusuario el permiso «laberintos: modificar».",
        }
        return render(request, "nucleo/error.html", negativa, status=403)
    ajustes = {
        "escenas": {
            imagenes.ESCENA + escena: imagenes.direccion(imagenes.ESCENA + escena)
            for escena in imagenes.escenas()
        },
        "sinImagen": imagenes.direccion(""),
        "habitaciones": documento.MAXIMO_DE_HABITACIONES,
        "cadena": documento.MAXIMA_CADENA,
        "nombre": documento.MAXIMO_DE_NOMBRE,
        "descripcion": documento.MAXIMO_DE_DESCRIPCION,
    }
    return render(request, "laberintos/editor.html", {"ajustes": ajustes})


@require_safe
def manifiesto(request: HttpRequest, aplicacion: str) -> HttpResponse:
    nombre, corto = _APLICACIONES[aplicacion]
    inicio = reverse(f"laberintos:{aplicacion}")
    iconos = [
        {
            "src": static(f"laberintos/iconos/{aplicacion}-{lado}.png"),
            "sizes": f"{lado}x{lado}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for lado in (192, 512)
    ]
    return JsonResponse(
        {
            "id": inicio,
            "name": nombre,
            "short_name": corto,
            "lang": "es",
            "start_url": inicio,
            "scope": inicio,
            "display": "standalone",
            "background_color": "#1c1838",
            "theme_color": "#1c1838",
            "icons": iconos,
        },
        content_type="application/manifest+json",
    )


@require_safe
def trabajador(request: HttpRequest) -> HttpResponse:
    """A service worker only covers the path that it is served under, so it is not a static file."""
    return render(request, "laberintos/trabajador.js", content_type="text/javascript")


@require_safe
def imagen(request: HttpRequest, nombre: str) -> HttpResponse:
    contenido = imagenes.leer(nombre)
    if contenido is None:
        return HttpResponse(status=302, headers={"Location": imagenes.direccion("")})
    siempre = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(contenido, content_type="image/webp", headers=siempre)
