"""Names, badges and links, for the Pokémon pages."""

from collections.abc import Sequence

from django import template
from django.urls import reverse
from django.utils.html import format_html

from batallas.web import rotulos
from entrenadores.models.cuentas import usuario_valido

register = template.Library()
register.filter("rotulo", rotulos.rotulo)
register.filter("jugador", rotulos.rotulo_de_jugador)


@register.simple_tag
def insignia(especie: str, tipos: Sequence[str]) -> str:
    etiqueta = '<insignia-de-especie especie="{}" tipos="{}"></insignia-de-especie>'
    return format_html(etiqueta, especie, " ".join(tipos))


@register.simple_tag
def tipo(nombre: str, texto: str = "") -> str:
    """A type's emblem, beside its name or the name of a move of that type."""
    return format_html(
        '<span class="tipo" data-tipo="{0}"><svg aria-hidden="true"><use href="#tipo-{0}"/></svg>'
        "{1}</span>",
        nombre,
        rotulos.rotulo(texto or nombre),
    )


@register.filter
def enlace_a_jugador(usuario: str) -> str:
    """A bot has no page."""
    if not usuario_valido(usuario):
        return format_html("<bdi>{}</bdi>", rotulos.rotulo_de_jugador(usuario))
    ruta = reverse("entrenador", args=[usuario])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', ruta, usuario)
