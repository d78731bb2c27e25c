"""Which routes take a large body, and from whom. A node asks before it keeps any of it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.urls import Resolver404, resolve

_V = TypeVar("_V", bound=Callable[..., Any])
MB = 1024 * 1024
# What anyone may send to any route.
CUERPO_HABITUAL = MB // 4


class Subida(NamedTuple):
    maximo: int
    puede: Callable[[Any], bool] = lambda cuenta: cuenta.is_staff


# Past Django's own limit for a form, so that a view can explain that one in its own words.
FORMULARIO_LARGO = Subida(3 * MB)


def subida(
    maximo: int, puede: Callable[[Any], bool] = FORMULARIO_LARGO.puede
) -> Callable[[_V], _V]:
    """Let a view take a file of `maximo` bytes, from staff or from the accounts that `puede` picks.

    It must still check who calls it, and the file's size: the form around it gets a megabyte.
    """

    def declarar(vista: _V) -> _V:
        setattr(vista, "subida", Subida(maximo + MB, puede))  # noqa: B010
        return vista

    return declarar


def de_la_ruta(ruta: str) -> Subida | None:
    try:
        destino = resolve(ruta)
    except Resolver404:
        return None
    return getattr(
        destino.func, "subida", FORMULARIO_LARGO if destino.app_name == "admin" else None
    )
