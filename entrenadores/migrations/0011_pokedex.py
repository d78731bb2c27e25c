import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entrenadores", "0010_hechos"),
    ]

    operations = [
        migrations.CreateModel(
            name="EspecieTenida",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entrenador",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "especie",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="entrenadores.especie",
                    ),
                ),
            ],
            options={
                "verbose_name": "entrada de una Pokédex",
                "verbose_name_plural": "entradas de las Pokédex",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrenador", "especie"), name="especie_tenida_unica"
                    )
                ],
            },
        ),
    ]
