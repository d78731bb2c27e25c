"""Progress starts with what the database already knows: sign-ins, mazes and duels."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import migrations


def _sabidos(apps: Any) -> Iterator[tuple[int, str, datetime, str, int]]:
    """Each as its trainer, kind, date, key and value."""
    accesos = apps.get_model("entrenadores", "Acceso").objects
    for id, fecha in accesos.values_list("entrenador", "creado").iterator():
        yield id, "visita", fecha, "", 1
    recorridos = apps.get_model("laberintos", "Partida").objects.filter(fase="en_curso")
    for id, fecha, clave in recorridos.values_list("entrenador", "tocada", "clave").iterator():
        yield id, "laberinto", fecha, clave, 0
    historial = apps.get_model("entrenadores", "Logro").objects.filter(juego="laberintos_partidas")
    for id, clave, datos in historial.values_list("entrenador", "clave", "datos").iterator():
        with suppress(KeyError, TypeError, ValueError):  # It may have been edited by hand.
            for final in datos["partidas"]:
                if (fecha := datetime.fromisoformat(final["fecha"])).tzinfo:
                    yield id, "laberinto", fecha, clave, int(final["estado"] == "ganada")
    duelos = apps.get_model("duelos", "Partida").objects
    columnas = "entrenador", "inicio", "etapa", "opcional", "duelo__estado"
    for id, fecha, etapa, opcional, estado in duelos.values_list(*columnas).iterator():
        yield id, "duelo", fecha, etapa, int(estado == "victoria" and not opcional)
    # Only a trainer's last duels are kept, but the ledger has each stage's first win.
    premios = apps.get_model("entrenadores", "Apunte").objects.filter(motivo="duelos")
    for id, fecha, etapa in premios.values_list("entrenador", "fecha", "referencia").iterator():
        yield id, "duelo", fecha, etapa, 1


def anotar(apps: Any, editor: Any) -> None:
    hecho = apps.get_model("entrenadores", "Hecho")
    hecho.objects.bulk_create(
        (
            hecho(entrenador_id=id, clase=clase, fecha=fecha, clave=clave, valor=valor)
            for id, clase, fecha, clave, valor in _sabidos(apps)
        ),
        batch_size=1000,
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("aulas", "0010_tareas"),
        ("duelos", "0001_inicial"),
        ("entrenadores", "0010_hechos"),
        ("laberintos", "0001_inicial"),
    ]

    operations = [migrations.RunPython(anotar, migrations.RunPython.noop)]
