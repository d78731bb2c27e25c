"""Writes the types of `nucleo/mensajes` as TypeScript, for `@import { X } from "mensajes"`.

Each TypedDict keeps its name. `Respuestas` has each command's reply, and `Eventos` each event.
"""

import importlib
import json
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from nucleo import mensajes
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.firma import Firma, nombre_de_evento

_SIMPLES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Any: "any",
}


def escribir(destino: Path) -> None:
    declarados: dict[str, Any] = {}
    respuestas: dict[str, Any] = {}
    for modulo in pkgutil.iter_modules(mensajes.__path__, f"{mensajes.__name__}."):
        for nombre, valor in vars(importlib.import_module(modulo.name)).items():
            if isinstance(valor, Firma):
                respuestas[valor.nombre] = valor.tipo
            es_un_tipo = is_typeddict(valor) or _es_union(valor)
            if es_un_tipo and declarados.setdefault(nombre, valor) != valor:
                raise TypeError(f"Two types in nucleo/mensajes are named {nombre}.")
    eventos = {nombre_de_evento(tipo): tipo for tipo in get_args(Evento)}
    partes = [
        "// Written by scripts/revisar-js, from nucleo/mensajes.",
        *(_declarar(nombre, tipo) for nombre, tipo in declarados.items()),
        _objeto("Respuestas", respuestas),
        _objeto("Eventos", eventos),
    ]
    destino.parent.mkdir(exist_ok=True)
    destino.write_text("\n".join(partes) + "\n", encoding="utf-8")


def _es_union(tipo: Any) -> bool:
    return get_origin(tipo) in (Union, UnionType)


def _declarar(nombre: str, tipo: Any) -> str:
    if _es_union(tipo):
        return f"export type {nombre} = {_traducir(tipo)};"
    return _objeto(nombre, get_type_hints(tipo), tipo.__optional_keys__)


def _objeto(
    nombre: str, campos: Mapping[str, Any], opcionales: frozenset[str] = frozenset()
) -> str:
    lineas = (
        f"  {json.dumps(campo)}{'?' * (campo in opcionales)}: {_traducir(tipo)};\n"
        for campo, tipo in campos.items()
    )
    return f"export type {nombre} = {{\n{''.join(lineas)}}};"


def _traducir(tipo: Any) -> str:
    origen, argumentos = get_origin(tipo), get_args(tipo)
    if is_typeddict(tipo):
        return str(tipo.__name__)
    if origen is Literal:
        return " | ".join(map(json.dumps, argumentos))
    if _es_union(tipo):
        return " | ".join(map(_traducir, argumentos))
    if origen is list:
        return f"Array<{_traducir(argumentos[0])}>"
    if origen is tuple:
        return f"[{', '.join(map(_traducir, argumentos))}]"
    if origen is dict:
        return f"Record<string, {_traducir(argumentos[1])}>"
    return _SIMPLES[tipo]
