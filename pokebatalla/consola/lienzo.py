"""Turns what painters yield into the characters that are written."""

import io
from collections.abc import Iterable
from typing import Literal

from rich.console import Console, RenderableType

ANCHO = 80

Colores = Literal["standard", "256", "truecolor"] | None


def plasmar(dibujo: Iterable[RenderableType], ancho: int = ANCHO, colores: Colores = None) -> str:
    """The text of a drawing. Without `colores` it holds no escape sequence at all."""
    papel = io.StringIO()
    consola = Console(
        file=papel,
        width=ancho,
        height=25,
        color_system=colores,
        force_terminal=colores is not None,
        no_color=False,
        legacy_windows=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for pieza in dibujo:
        consola.print(pieza)
    return "".join(f"{linea.rstrip()}\n" for linea in papel.getvalue().splitlines())
