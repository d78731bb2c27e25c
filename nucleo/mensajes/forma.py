"""Checking, at run time, that decoded JSON has the shape that its type declares."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

_campos = cache(get_type_hints)


def desajuste(valor: object, tipo: Any, *, exacto: bool = False, ruta: str = "datos") -> str | None:
    """Where `valor` first departs from `tipo`, or None if it fits.

    A field that the type does not name is allowed, as a later release may add it, unless `exacto`.
    """
    origen, argumentos = get_origin(tipo), get_args(tipo)
    partes: list[tuple[str, object, Any]] = []
    if origen in (Union, UnionType):
        fallos = [desajuste(valor, caso, exacto=exacto, ruta=ruta) for caso in argumentos]
        return None if None in fallos else " o ".join(dict.fromkeys(map(str, fallos)))
    if is_typeddict(tipo) and isinstance(valor, dict):
        campos = _campos(tipo)
        if faltan := tipo.__required_keys__ - valor.keys():
            return f"falta {ruta}.{min(faltan)}"
        if exacto and (sobran := valor.keys() - campos.keys()):
            return f"sobra {ruta}.{min(sobran)}"
        partes = [(f"{ruta}.{c}", valor[c], campos[c]) for c in campos if c in valor]
    elif origen is list and isinstance(valor, list):
        partes = [(f"{ruta}[{n}]", dato, argumentos[0]) for n, dato in enumerate(valor)]
    elif origen is dict and isinstance(valor, dict):
        partes = [(f"{ruta}.{clave}", dato, argumentos[1]) for clave, dato in valor.items()]
    elif not _es_simple(valor, tipo):
        return f"{ruta} es de otro tipo"
    hallados = (desajuste(dato, suyo, exacto=exacto, ruta=donde) for donde, dato, suyo in partes)
    return next(filter(None, hallados), None)


def _es_simple(valor: object, tipo: Any) -> bool:
    if get_origin(tipo) is Literal:
        return valor in get_args(tipo)
    if tipo is float:
        return type(valor) in (int, float)
    return tipo in (Any, object) or (tipo in (str, int, bool, NoneType) and type(valor) is tipo)
