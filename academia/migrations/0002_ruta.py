import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("academia", "0001_initial"),
        ("batallas", "0009_anuladas"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DiaDeRuta",
            fields=[
                ("dia", models.DateField(primary_key=True, serialize=False)),
                ("trazado", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="IntentoDeRuta",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dia", models.DateField()),
                ("equipo", models.JSONField()),
                ("etapas", models.PositiveSmallIntegerField()),
                ("vidas", models.PositiveSmallIntegerField()),
                ("puede_cambiar", models.BooleanField()),
                (
                    "batalla",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="batallas.batalla",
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
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["dia", "-etapas", "-vidas", "entrenador"], name="ruta_del_dia"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("entrenador", "dia"), name="una_ruta_al_dia")
                ],
            },
        ),
        migrations.CreateModel(
            name="SemanaDeRuta",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lunes", models.DateField()),
                ("etapas", models.PositiveSmallIntegerField()),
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
                "indexes": [
                    models.Index(
                        fields=["lunes", "-etapas", "entrenador"], name="ruta_de_la_semana"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrenador", "lunes"), name="una_semana_de_ruta"
                    )
                ],
            },
        ),
    ]
