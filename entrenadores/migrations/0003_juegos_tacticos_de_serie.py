"""Give a catalogue that already exists the shipped tactical data. It changes nothing else."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from entrenadores import de_serie


def completar(apps: Apps, _: Any) -> None:
    movimientos = apps.get_model("entrenadores", "Movimiento").objects
    for pk, nombre, poder in list(movimientos.values_list("pk", "nombre", "poder")):
        if datos := de_serie.datos_tacticos(nombre, poder):
            movimientos.filter(pk=pk).update(**datos)
    especies = apps.get_model("entrenadores", "Especie").objects
    sin_juego = especies.filter(aprendizajes_tacticos=None)
    de_serie.dar_movimientos(apps, set(sin_juego.values_list("nombre", flat=True)))


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0002_reglas_tacticas")]
    operations = [migrations.RunPython(completar, migrations.RunPython.noop)]
