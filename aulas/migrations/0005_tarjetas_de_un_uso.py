import hashlib
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def atar_las_tarjetas_a_su_clave(apps: Apps, editor: Any) -> None:
    alumnos = apps.get_model("aulas", "Alumno").objects
    for id, cifrada in alumnos.exclude(tarjeta="").values_list("pk", "entrenador__password"):
        alumnos.filter(pk=id).update(tarjeta_clave=hashlib.sha256(cifrada.encode()).hexdigest())


def cerrar_las_sesiones_del_personal(apps: Apps, editor: Any) -> None:
    """Their cookies were not `Secure`, so browsers would go on sending them over plain http."""
    apps.get_model("sessions", "Session").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("aulas", "0004_registros_anteriores"), ("sessions", "0001_initial")]

    operations = [
        migrations.AddField("alumno", "tarjeta_clave", models.CharField(blank=True, max_length=64)),
        migrations.AddField("alumno", "tarjeta_usada", models.BooleanField(default=False)),
        migrations.RunPython(atar_las_tarjetas_a_su_clave, migrations.RunPython.noop),
        migrations.RunPython(cerrar_las_sesiones_del_personal, migrations.RunPython.noop),
    ]
