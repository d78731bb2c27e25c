"""The shipped tactical sets, for a catalogue that was made before there were any.

They are in `de_serie.json` as well as in the shipped `pokemon.dat`, because in a checkout that
file is also the server's own, and may be the old one. A migration calls this, so it reaches the
models through `apps`.
"""

import json
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any

from django.apps.registry import Apps

CAMPOS_TACTICOS = ("precision", "prioridad", "usos", "efectos")


@cache
def documento() -> dict[str, Any]:
    """`especies` gives each set by its species' name, in the order of their numbers.

    `rotulos` spells the shipped names that folding changes.
    """
    leido: dict[str, Any] = json.loads((files("entrenadores") / "de_serie.json").read_bytes())
    return leido


@cache
def _movimientos() -> dict[str, dict[str, Any]]:
    return {movimiento["nombre"]: movimiento for movimiento in documento()["movimientos"]}


def datos_tacticos(nombre: str, poder: int) -> dict[str, Any]:
    """Those of the shipped move of that name, unless one is an attack and the other is not."""
    nuestro = _movimientos().get(nombre)
    if nuestro is None or bool(nuestro["poder"]) != bool(poder):
        return {}
    return {campo: nuestro[campo] for campo in CAMPOS_TACTICOS}


def dar_movimientos(apps: Apps, nombres: Collection[str]) -> None:
    """Give the shipped set to each of these species that has one. Moves that exist stay as is."""
    especies = apps.get_model("entrenadores", "Especie").objects
    aprendizaje = apps.get_model("entrenadores", "AprendizajeTactico")
    juegos = documento()["especies"]
    presentes = set(especies.values_list("nombre", flat=True))
    # A species that was renamed is known by its number.
    ausentes = {n: juego for n, (e, juego) in enumerate(juegos.items(), 1) if e not in presentes}
    dados = {
        pk: juegos.get(nombre) or ausentes.pop(numero, [])
        for pk, nombre, numero in especies.order_by("pk").values_list("pk", "nombre", "numero")
        if nombre in nombres
    }
    ids = _asegurar_movimientos(apps, {nombre for juego in dados.values() for nombre in juego})
    aprendizaje.objects.bulk_create(
        aprendizaje(especie_id=pk, movimiento_id=ids[nombre])
        for pk, juego in dados.items()
        for nombre in juego
    )


def _asegurar_movimientos(apps: Apps, nombres: set[str]) -> dict[str, int]:
    movimiento = apps.get_model("entrenadores", "Movimiento")
    existentes = {fila.nombre: fila for fila in movimiento.objects.all()}
    ids = {}
    for nombre in sorted(nombres):
        nuestro, libre = _movimientos()[nombre], nombre
        # An admin's own attack may have the name of a shipped support move.
        while libre in existentes and bool(existentes[libre].poder) != bool(nuestro["poder"]):
            libre += "_bis"
        fila = existentes.get(libre) or movimiento.objects.create(**nuestro | {"nombre": libre})
        ids[nombre] = fila.pk
    return ids
