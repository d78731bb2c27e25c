"""How the data files are laid out: indented JSON, with whatever is flat and short on one line."""

import json
from typing import Any, NamedTuple

ANCHO = 100
_SANGRIA = "  "
_en_linea = json.JSONEncoder(ensure_ascii=False).encode


class Redactado(NamedTuple):
    """Stands in a document for a record that is already laid out."""

    texto: str


def redactar(registro: Any, nivel: int) -> Redactado:
    """For a list's item that is `nivel` lists or objects deep."""
    return Redactado(_redactar(registro, _SANGRIA * nivel, 0))


def volcar(documento: Any) -> bytes:
    """The same document always gives the same bytes."""
    return (_redactar(documento, "", 0) + "\n").encode()


def _redactar(valor: Any, margen: str, ocupado: int) -> str:
    if not valor or not isinstance(valor, dict | list | tuple):
        return _en_linea(valor)
    if isinstance(valor, Redactado):
        return valor.texto
    hijos = valor.values() if isinstance(valor, dict) else valor
    if not any(isinstance(hijo, dict | list | tuple) for hijo in hijos):
        linea = _en_linea(valor)
        if len(margen) + ocupado + len(linea) < ANCHO:
            return linea
    dentro = margen + _SANGRIA
    if isinstance(valor, dict):
        abre, cierra = "{}"
        rotulos = [f"{_en_linea(str(clave))}: " for clave in valor]
    else:
        abre, cierra = "[]"
        rotulos = [""] * len(valor)
    lineas = (
        dentro + rotulo + _redactar(hijo, dentro, len(rotulo))
        for rotulo, hijo in zip(rotulos, hijos, strict=True)
    )
    return f"{abre}\n" + ",\n".join(lineas) + f"\n{margen}{cierra}"
