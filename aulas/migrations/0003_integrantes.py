import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("aulas", "0002_apellidos")]

    operations = [
        migrations.CreateModel(
            name="Integrante",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nombre_del_grupo", models.CharField(blank=True, max_length=60)),
                ("nombre", models.CharField(blank=True, max_length=100)),
                ("apellidos", models.CharField(blank=True, max_length=100)),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "grupo",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="aulas.grupo",
                    ),
                ),
                (
                    "temporada",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="integrantes",
                        to="aulas.temporada",
                    ),
                ),
            ],
        ),
    ]
