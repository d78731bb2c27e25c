"""Real names beside user names, and the cells of the teacher's tables.

The page's `nombres` has the real names of its group, by user name.
"""

import re
from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from aulas.models import Tarea
from aulas.progreso import Cuenta
from aulas.tareas.cuadro import Casilla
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


@register.filter
def logrados(cuenta: Cuenta) -> str:
    return f"{cuenta.logrados}/{cuenta.intentados}" if cuenta.intentados else "·"


@register.simple_tag
def casilla_de_tarea(tarea: Tarea, casilla: Casilla | None) -> str:
    if casilla is None:
        return "—"
    texto = "Sin hacer" if casilla.estado == "vencida" else casilla.estado.capitalize()
    if casilla.cumplida is None and casilla.avance:
        texto = f"{texto.replace('hacer', 'terminar')} {casilla.avance}/{tarea.meta}"
    return format_html('<span class="casilla" data-estado="{}">{}</span>', casilla.estado, texto)
