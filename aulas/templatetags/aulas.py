"""Real names beside user names. The page's `nombres` has those of its group, by user name."""

import re
from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from entrenadores import rotulos

register = template.Library()
# As in a sentence, where a full stop may follow.
_USUARIO = re.compile(r"([\w.-]*[\w-])")


@register.simple_tag(takes_context=True)
def quien(context: Any, cuenta: Any) -> str:
    """`cuenta` is an account or a user name."""
    nombres: Mapping[str, str] = context["nombres"]
    if not context.render_context.get("precargados"):
        rotulos.precargar(nombres)
        context.render_context["precargados"] = True
    usuario = rotulos.jugador(str(cuenta)) if cuenta else "Cuenta borrada"
    if real := nombres.get(str(cuenta)):
        return format_html('<b><bdi>{}</bdi></b> <bdi class="usuario">{}</bdi>', real, usuario)
    return format_html("<b><bdi>{}</bdi></b>", usuario)


@register.simple_tag(takes_context=True)
def con_nombres(context: Any, frase: str) -> str:
    """A sentence that mentions user names."""
    trozos = (quien(context, t) if context["nombres"].get(t) else t for t in _USUARIO.split(frase))
    return format_html_join("", "{}", zip(trozos))
