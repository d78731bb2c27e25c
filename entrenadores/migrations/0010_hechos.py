import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entrenadores", "0009_cierres"),
    ]

    operations = [
        migrations.CreateModel(
            name="Hecho",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fecha", models.DateTimeField()),
                (
                    "clase",
                    models.CharField(
                        choices=[
                            ("visita", "Visita"),
                            ("problema", "Problema"),
                            ("leccion", "Leccion"),
                            ("ruta", "Ruta"),
                            ("laberinto", "Laberinto"),
                            ("duelo", "Duelo"),
                            ("taller", "Taller"),
                            ("entrega", "Entrega"),
                        ],
                        max_length=12,
                    ),
                ),
                ("clave", models.CharField(blank=True, max_length=120)),
                ("tema", models.CharField(blank=True, max_length=120)),
                ("valor", models.PositiveSmallIntegerField()),
                (
                    "entrenador",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrenador", "clase", "fecha", "clave", "valor"),
                        name="hecho_unico",
                    )
                ],
            },
        ),
    ]
