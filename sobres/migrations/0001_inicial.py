from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="TipoDeSobre",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tipo", models.CharField(max_length=40, unique=True)),
                (
                    "precio",
                    models.PositiveIntegerField(
                        default=100, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                (
                    "minimo",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="mínimo de Pokémon",
                    ),
                ),
                (
                    "maximo",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="máximo de Pokémon",
                    ),
                ),
                (
                    "comun",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("70"),
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="% común",
                    ),
                ),
                (
                    "raro",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("25"),
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="% raro",
                    ),
                ),
                (
                    "epico",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("5"),
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="% épico",
                    ),
                ),
                (
                    "en_venta",
                    models.BooleanField(
                        default=True,
                        help_text="Si lo retiras, los sobres ya comprados se pueden seguir abriendo.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tienda",
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("minimo__lte", models.F("maximo"))),
                        name="minimo_hasta_maximo",
                        violation_error_message="El mínimo no puede ser mayor que el máximo.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Sobre",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "gratis",
                    models.BooleanField(
                        default=False, help_text="El de bienvenida: no trae repetidos."
                    ),
                ),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sobres",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tipo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sobres",
                        to="sobres.tipodesobre",
                    ),
                ),
            ],
            options={
                "verbose_name": "sobre sin abrir",
                "verbose_name_plural": "sobres sin abrir",
                "ordering": ["id"],
            },
        ),
    ]
