"""A view on its way into the box. Reading JSON is slow there, so a part that repeats is sent once.

The box keeps each part marshalled, and builds every view from fresh copies, which a bot may spoil.
"""

import json
import marshal
from collections.abc import Callable, Mapping
from typing import Any

import orjson

_MAXIMO_DE_PARTES = 200


class Remitente:
    """Outside the box. Its `Receptor` must get all that it writes, in order."""

    def __init__(self) -> None:
        self._numeros: dict[bytes, int] = {}

    def escribir(self, vista: Mapping[str, Any]) -> str:
        if len(self._numeros) > _MAXIMO_DE_PARTES:
            self._numeros.clear()
        conocidas, nuevas = len(self._numeros), []

        def numerar(parte: object) -> int:
            if (texto := orjson.dumps(parte)) not in self._numeros:
                self._numeros[texto] = len(self._numeros)
                nuevas.append(parte)
            return self._numeros[texto]

        resto = _cambiar_las_partes(vista, numerar)
        return orjson.dumps([conocidas, nuevas, resto]).decode()


class Receptor:
    def __init__(self) -> None:
        self._partes: list[bytes] = []

    def leer(self, texto: str) -> dict[str, Any]:
        conocidas, nuevas, resto = json.loads(texto)
        partes = self._partes
        partes[conocidas:] = map(marshal.dumps, nuevas)
        return _cambiar_las_partes(resto, lambda numero: marshal.loads(partes[numero]))


def _cambiar_las_partes(vista: Mapping[str, Any], cambiar: Callable[[Any], Any]) -> dict[str, Any]:
    nueva = dict(vista)
    for campo in ("tabla", "prestados"):
        if campo in vista:
            nueva[campo] = cambiar(vista[campo])
    for cual in ("propio", "rival"):
        lado = nueva[cual] = dict(vista[cual])
        lado["activo"] = cambiar(lado["activo"])
        if "equipo" in lado:
            lado["equipo"] = [*map(cambiar, lado["equipo"])]
    return nueva
