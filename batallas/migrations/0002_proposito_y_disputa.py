import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("batallas", "0001_inicial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ajustes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sin_disputa_pagadas",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=3,
                        help_text="Entre los mismos dos entrenadores, cada 24 horas. Vacío: todas. Una batalla es sin disputa si quien pierde se va antes de que caigan dos de sus Pokémon, o nunca ataca.",
                        null=True,
                        verbose_name="batallas sin disputa que dan premio",
                    ),
                ),
            ],
            options={
                "verbose_name": "ajustes de las batallas",
                "verbose_name_plural": "ajustes de las batallas",
            },
        ),
        migrations.AddField(
            model_name="batalla",
            name="proposito",
            field=models.CharField(db_default="libre", max_length=20, verbose_name="propósito"),
        ),
        migrations.CreateModel(
            name="SinDisputa",
            fields=[
                (
                    "batalla",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sin_disputa",
                        serialize=False,
                        to="batallas.batalla",
                    ),
                ),
                ("pagada", models.BooleanField()),
                ("fecha", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "otro",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "uno",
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
                    models.Index(fields=["uno", "otro", "pagada", "fecha"], name="sin_disputa")
                ],
            },
        ),
        migrations.RunSQL(
            "UPDATE batallas_batalla SET proposito = 'practica' WHERE bot <> ''",
            migrations.RunSQL.noop,
        ),
    ]
