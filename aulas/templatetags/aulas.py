"""What the teacher's templates share."""

import secrets
from collections.abc import Mapping
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def sellos(context: Any) -> str:
    """A form's hidden fields: against forgery, and to act once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="unica" value="{}">',
        get_token(context.request),
        secrets.token_hex(16),
    )


@register.simple_tag(takes_context=True)
def quien(context: Any, cuenta: Any) -> str:
    """An account or a user name, beside its real name if `nombres` has it: this group's do."""
    nombres: Mapping[str, str] = context["nombres"]
    if real := nombres.get(str(cuenta)):
        return format_html('<b><bdi>{}</bdi></b> <bdi class="usuario">{}</bdi>', real, cuenta)
    return format_html("<b><bdi>{}</bdi></b>", cuenta or "Cuenta borrada")
