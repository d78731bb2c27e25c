import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import entrenadores.models.cuentas


class Migration(migrations.Migration):
    dependencies = [
        ("aulas", "0011_lo_ya_hecho"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Encargo",
            fields=[
                (
                    "tarea",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="aulas.tarea",
                    ),
                ),
                ("semilla", models.BigIntegerField()),
                ("partidas", models.PositiveSmallIntegerField()),
                ("catalogo", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Liga",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("semilla", models.BigIntegerField()),
                ("partidas", models.PositiveSmallIntegerField()),
                ("trabajo", models.UUIDField(null=True)),
                ("averia", models.TextField(default="")),
                (
                    "encargo",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="aulas.encargo"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Participante",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("codigo", models.JSONField()),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "liga",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participantes",
                        to="aulas.liga",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Cruce",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("jornada", models.PositiveSmallIntegerField()),
                ("ganadores", models.CharField(default="", max_length=100)),
                ("jugadas", models.JSONField(default=list)),
                ("terminado", models.BooleanField(default=False)),
                (
                    "liga",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cruces",
                        to="aulas.liga",
                    ),
                ),
                (
                    "otro",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="aulas.participante",
                    ),
                ),
                (
                    "uno",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="aulas.participante",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entrega",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sena",
                    models.CharField(
                        default=entrenadores.models.cuentas.identidad_nueva,
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "via",
                    models.CharField(
                        choices=[
                            ("a_tiempo", "A tiempo"),
                            ("subida", "Del ZIP"),
                            ("tarde", "Tarde"),
                        ],
                        max_length=10,
                    ),
                ),
                ("aceptada", models.BooleanField(default=False)),
                ("fecha", models.DateTimeField(default=django.utils.timezone.now)),
                ("autor", models.TextField(default="")),
                ("importa", models.BooleanField(default=False)),
                ("codigo", models.JSONField()),
                ("huella", models.CharField(default="", max_length=64)),
                ("balance", models.JSONField(null=True)),
                ("calificada", models.BooleanField(default=False)),
                ("trabajo", models.UUIDField(null=True)),
                ("averia", models.TextField(default="")),
                (
                    "encargo",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entregas",
                        to="aulas.encargo",
                    ),
                ),
                (
                    "entrenador",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("encargo", "entrenador", "via"), name="una_por_via"
                    )
                ],
            },
        ),
    ]
