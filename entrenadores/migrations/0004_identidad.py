import hashlib
from typing import Any

from django.db import migrations, models

import entrenadores.models.cuentas


def dar_identidades(apps: Any, schema_editor: Any) -> None:
    """Not at random: an older backup, restored later, must give each account the same one."""
    modelo = apps.get_model("entrenadores", "Entrenador")
    cuentas = list(modelo.objects.only("date_joined"))
    for cuenta in cuentas:
        origen = f"{cuenta.pk} {cuenta.date_joined.isoformat()}"
        cuenta.identidad = hashlib.sha256(origen.encode()).hexdigest()[:20]
    modelo.objects.bulk_update(cuentas, ["identidad"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0003_juegos_tacticos_de_serie")]

    operations = [
        migrations.AddField(
            model_name="entrenador",
            name="identidad",
            field=models.CharField(default="", editable=False, max_length=20),
        ),
        migrations.RunPython(dar_identidades, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="entrenador",
            name="identidad",
            field=models.CharField(
                default=entrenadores.models.cuentas.identidad_nueva,
                editable=False,
                max_length=20,
                unique=True,
            ),
        ),
    ]
