import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Batalla",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("creada", models.DateTimeField(default=django.utils.timezone.now)),
                ("jugador1", models.CharField(max_length=24)),
                ("jugador2", models.CharField(max_length=24)),
                (
                    "bot",
                    models.CharField(
                        blank=True, help_text="La dificultad, en una práctica.", max_length=10
                    ),
                ),
                ("tiempo_turno", models.PositiveSmallIntegerField(default=20)),
                ("instantanea", models.TextField(blank=True)),
                ("semilla", models.CharField(blank=True, max_length=32)),
            ],
        ),
    ]
