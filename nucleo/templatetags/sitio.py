"""What the shared templates need. Tags, not a context processor: the 500 page has no request."""

from contextlib import suppress
from typing import Any

import orjson
from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from nucleo.bd.sql import AVERIAS
from nucleo.models import FalloDeRespaldo
from nucleo.web.portada import JUEGOS, Juego

register = template.Library()


@register.filter
def json_largo(datos: object, id: str) -> str:
    """Like `json_script`, which would hold the interpreter, and so the event loop, for too long."""
    escritos = orjson.dumps(datos).replace(b"<", rb"\u003c").decode()
    return format_html(
        '<script id="{}" type="application/json">{}</script>', id, mark_safe(escritos)
    )


@register.simple_tag
def juegos() -> list[Juego]:
    return sorted(JUEGOS.values(), key=lambda juego: juego.orden)


@register.inclusion_tag("nucleo/fallo_de_respaldo.html")
def fallo_de_respaldo(clase: str) -> dict[str, Any]:
    """For teachers and admins alone: it names the server's folders."""
    with suppress(*AVERIAS):  # This may be the page that says that the database is down.
        return {"fallo": FalloDeRespaldo.objects.first(), "clase": clase}
    return {}


@register.filter
def empieza_por(ruta: str, prefijo: str) -> bool:
    return ruta.startswith(prefijo)


@register.inclusion_tag("nucleo/paginas.html")
def paginas(
    request: HttpRequest, pagina: "Page[Any]", parametro: str = "pagina", ancla: str = ""
) -> dict[str, Any]:
    """Links to the other pages of a list. They keep the rest of the query, such as filters."""

    def ruta(numero: int) -> str:
        consulta = request.GET.copy()
        consulta[parametro] = str(numero)
        return f"?{consulta.urlencode()}{'#' if ancla else ''}{ancla}"

    numeros = pagina.paginator.get_elided_page_range(pagina.number, on_each_side=1, on_ends=1)
    return {
        "pagina": pagina,
        "de": ancla,
        "numeros": [(n, ruta(n) if isinstance(n, int) else "") for n in numeros],
        "anterior": pagina.has_previous() and ruta(pagina.number - 1),
        "siguiente": pagina.has_next() and ruta(pagina.number + 1),
    }
