"""Every address in the URL table, so that a new route cannot escape a test of them all."""

import re

from django.urls import get_resolver

_HUECO = re.compile(r"<(?:\w+:)?(\w+)>")


def plantillas(patrones=None, prefijo="/"):
    """Such as `/torneos/{torneo_id}/`. The admin's few regular expressions are left out."""
    for patron in get_resolver().url_patterns if patrones is None else patrones:
        ruta = prefijo + str(patron.pattern)
        if hasattr(patron, "url_patterns"):
            yield from plantillas(patron.url_patterns, ruta)
        elif not ruta.endswith("$"):
            yield _HUECO.sub(r"{\1}", ruta)


def huecos(plantilla):
    return re.findall(r"\{(\w+)}", plantilla)


def rellenar(plantilla, valores):
    """A parameter that `valores` lacks is 1."""
    return plantilla.format(**dict.fromkeys(huecos(plantilla), 1) | valores)
