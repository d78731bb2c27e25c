"""What the base template needs. Tags, not a context processor: the 500 page has no request."""

from django import template

from nucleo.portada import JUEGOS, Juego

register = template.Library()


@register.simple_tag
def juegos() -> list[Juego]:
    return sorted(JUEGOS.values(), key=lambda juego: juego.orden)


@register.filter
def empieza_por(ruta: str, prefijo: str) -> bool:
    return ruta.startswith(prefijo)
