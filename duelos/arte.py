"""The names of the drawings that content may ask for. Adding a file adds a name."""

from functools import cache
from pathlib import Path

CARPETA = Path(__file__).parent / "static" / "duelos" / "arte"


def figuras() -> list[tuple[str, str]]:
    return _opciones("figuras")


def epocas() -> list[tuple[str, str]]:
    return _opciones("epocas")


@cache
def _opciones(clase: str) -> list[tuple[str, str]]:
    nombres = sorted(archivo.stem for archivo in (CARPETA / clase).glob("*.json"))
    return [(nombre, nombre.replace("_", " ")) for nombre in nombres]
