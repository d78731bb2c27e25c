"""Which files a Python file imports, worked out without running it."""

import ast
import warnings
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath


def arbol(codigo: bytes) -> ast.Module:
    """Empty if it does not parse: running it will say why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(codigo)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def reunir(principal: str, leer: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """That file and all that it imports, at any depth. `leer` gives None for a missing path."""
    archivos, pendientes, vistos = {}, [principal], {principal}
    while pendientes:
        if (codigo := leer(ruta := pendientes.pop())) is not None:
            archivos[ruta] = codigo
            nuevos = set(candidatos(ruta, codigo)) - vistos
            vistos |= nuevos
            pendientes += sorted(nuevos)
    return archivos


def candidatos(ruta: str, codigo: bytes) -> Iterator[str]:
    """Every path at which that file's imports could be."""
    for partes in _modulos(PurePosixPath(ruta), arbol(codigo)):
        for hasta in range(1, len(partes) + 1):
            base = "/".join(partes[:hasta])
            yield from (f"{base}.py", f"{base}/__init__.py")


def _modulos(ruta: PurePosixPath, modulo: ast.Module) -> Iterator[list[str]]:
    for nodo in ast.walk(modulo):
        if isinstance(nodo, ast.Import):
            yield from (alias.name.split(".") for alias in nodo.names)
        elif isinstance(nodo, ast.ImportFrom):
            paquete = [*ruta.parts[: -nodo.level], *(nodo.module.split(".") if nodo.module else ())]
            yield from (
                [*paquete, alias.name] if alias.name != "*" else paquete for alias in nodo.names
            )
