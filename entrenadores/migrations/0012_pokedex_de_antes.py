"""Fills the Pokédex from what names a Pokémon that was once owned: battles, trades and teams.

One that was released before it was in any of those left no trace.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations


def _indicios(apps: Any) -> Iterator[tuple[int, str]]:
    """Each trainer's id and a species that they had, with repeats."""
    lados = apps.get_model("batallas", "Participacion").objects.exclude(recompensa="")
    for dueno, recompensa in lados.values_list("entrenador_id", "recompensa").iterator():
        for progreso in json.loads(recompensa)["pokemon"]:
            for especie in (progreso["especie_anterior"], *progreso["evoluciones"]):
                yield dueno, especie
    for oferta in apps.get_model("entrenadores", "Intercambio").objects.iterator():
        yield oferta.oferente_id, oferta.ofrecido["especie"]
        yield oferta.destinatario_id, oferta.pedido["especie"]
        if oferta.estado == "aceptado":
            yield oferta.oferente_id, oferta.pedido["especie"]
            yield oferta.destinatario_id, oferta.ofrecido["especie"]
    equipos = apps.get_model("entrenadores", "Equipo").objects
    cuentas = apps.get_model("entrenadores", "Entrenador").objects
    for filas in (
        equipos.values_list("entrenador_id", "miembros"),
        cuentas.values_list("pk", "cargado"),
    ):
        for dueno, miembros in filas.iterator():
            for miembro in miembros:
                yield dueno, miembro["especie"]


def sembrar(apps: Any, _: Any) -> None:
    ids = dict(apps.get_model("entrenadores", "Especie").objects.values_list("nombre", "pk"))
    tenidas = {(dueno, ids[especie]) for dueno, especie in _indicios(apps) if especie in ids}
    propios = apps.get_model("entrenadores", "Pokemon").objects
    tenidas.difference_update(propios.values_list("entrenador_id", "especie_id").iterator())
    modelo = apps.get_model("entrenadores", "EspecieTenida")
    modelo.objects.bulk_create(
        (modelo(entrenador_id=dueno, especie_id=especie) for dueno, especie in sorted(tenidas)),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0011_pokedex"), ("batallas", "0009_anuladas")]

    operations = [migrations.RunPython(sembrar, migrations.RunPython.noop)]
