import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("entrenadores", "0001_inicial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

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
        migrations.CreateModel(
            name="Busqueda",
            fields=[
                (
                    "entrenador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("desde", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Nodo",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("nombre", models.CharField(max_length=40, unique=True)),
                ("url", models.CharField(max_length=200)),
                ("latidos", models.BigIntegerField(default=0)),
            ],
            options={
                "ordering": ["nombre"],
            },
        ),
        migrations.CreateModel(
            name="Sala",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tiempo_turno", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Espectador",
            fields=[
                (
                    "entrenador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batalla",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="espectadores",
                        to="batallas.batalla",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FinPendiente",
            fields=[
                (
                    "entrenador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batalla",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="batallas.batalla",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presencia",
            fields=[
                (
                    "entrenador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("conexion", models.BigIntegerField()),
                (
                    "nodo",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="batallas.nodo"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resultado",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fecha", models.DateTimeField(default=django.utils.timezone.now)),
                ("ganador", models.CharField(blank=True, max_length=24)),
                ("motivo", models.CharField(max_length=12)),
                ("nodo", models.CharField(blank=True, max_length=40)),
                ("duracion", models.FloatField(verbose_name="duración (s)")),
                ("turnos", models.PositiveSmallIntegerField()),
                ("resumen", models.TextField(blank=True)),
                ("jugadas", models.TextField(blank=True)),
                (
                    "batalla",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="batallas.batalla"
                    ),
                ),
            ],
            options={
                "verbose_name": "batalla terminada",
                "verbose_name_plural": "batallas terminadas",
            },
        ),
        migrations.CreateModel(
            name="Reto",
            fields=[
                (
                    "retador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("tiempo_turno", models.PositiveSmallIntegerField()),
                ("caduca", models.DateTimeField()),
                (
                    "retado",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puesto",
            fields=[
                (
                    "entrenador",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("lado", models.PositiveSmallIntegerField()),
                ("ausente_desde", models.DateTimeField(null=True)),
                (
                    "batalla",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puestos",
                        to="batallas.batalla",
                    ),
                ),
                (
                    "sala",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puestos",
                        to="batallas.sala",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EnCurso",
            fields=[
                (
                    "batalla",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="batallas.batalla",
                    ),
                ),
                ("jugadas", models.TextField(blank=True)),
                (
                    "nodo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="batallas",
                        to="batallas.nodo",
                    ),
                ),
            ],
            options={
                "verbose_name": "batalla en curso",
                "verbose_name_plural": "batallas en curso",
            },
        ),
        migrations.CreateModel(
            name="Participacion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lado", models.PositiveSmallIntegerField()),
                (
                    "elo",
                    models.IntegerField(
                        help_text="Tras la batalla; vacío si no contó para Elo.", null=True
                    ),
                ),
                ("recompensa", models.TextField(blank=True)),
                (
                    "batalla",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participaciones",
                        to="batallas.batalla",
                    ),
                ),
                (
                    "entrenador",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participaciones",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrenador", "batalla"), name="participacion_unica"
                    )
                ],
            },
        ),
    ]
