"""Names, badges and links, for the Pokémon pages."""

from collections.abc import Sequence

from django import template
from django.urls import reverse
from django.utils.html import format_html, json_script

from entrenadores import catalogo, rotulos
from entrenadores.models.cuentas import usuario_valido

register = template.Library()
register.filter("rotulo", rotulos.rotulo)
register.filter("jugador", rotulos.jugador)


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
        return format_html("<bdi>{}</bdi>", rotulos.jugador(usuario))
    ruta = reverse("entrenador", args=[usuario])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', ruta, rotulos.jugador(usuario))


@register.simple_tag(takes_context=True)
def enchufes(context: template.Context) -> str:
    """For the block `conexiones`. Each node is another origin, and more may join later."""
    return " wss:" if context["request"].is_secure() else " ws: wss:"


@register.simple_tag
def catalogo_de_pagina() -> str:
    """What `nombres.js` reads: each species' types, and the names that it cannot spell alone."""
    especies = catalogo.vigente().especies
    datos = {
        "tipos": {nombre: especie.tipos for nombre, especie in especies.items()},
        "rotulos": rotulos.especiales(),
    }
    return json_script(datos, "catalogo")
