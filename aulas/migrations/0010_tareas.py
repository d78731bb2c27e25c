import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import entrenadores.models.cuentas


class Migration(migrations.Migration):
    dependencies = [
        ("aulas", "0009_mensajes_no_oidos"),
    ]

    operations = [
        migrations.AddField(
            model_name="alumno",
            name="desde",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name="Tarea",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "clave",
                    models.CharField(
                        default=entrenadores.models.cuentas.identidad_nueva,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("titulo", models.CharField(max_length=80, verbose_name="título")),
                (
                    "clase",
                    models.CharField(
                        choices=[
                            ("lecciones", "Terminar lecciones"),
                            ("problemas", "Resolver problemas"),
                            ("practica", "Vencer a un bot"),
                            ("ruta", "Avanzar en la ruta"),
                            ("laberinto", "Escapar de un laberinto"),
                            ("bot", "Entregar un bot"),
                        ],
                        max_length=12,
                    ),
                ),
                ("objetivos", models.JSONField(blank=True, default=list)),
                ("variante", models.CharField(blank=True, max_length=12)),
                ("meta", models.PositiveSmallIntegerField(default=1)),
                ("puesta", models.DateTimeField(default=django.utils.timezone.now)),
                ("vence", models.DateTimeField()),
                ("premio", models.PositiveIntegerField(default=0)),
                (
                    "grupo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tareas",
                        to="aulas.grupo",
                    ),
                ),
            ],
            options={
                "ordering": ["vence", "id"],
            },
        ),
    ]
