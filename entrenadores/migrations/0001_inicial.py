import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import entrenadores.models.cuentas


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Intento",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("clave", models.CharField(db_index=True, max_length=120)),
                ("caduca", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Movimiento",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nombre", models.CharField(max_length=40, unique=True)),
                (
                    "tipo",
                    models.CharField(
                        choices=[
                            ("normal", "normal"),
                            ("fuego", "fuego"),
                            ("agua", "agua"),
                            ("planta", "planta"),
                            ("electrico", "electrico"),
                            ("hielo", "hielo"),
                            ("lucha", "lucha"),
                            ("veneno", "veneno"),
                            ("tierra", "tierra"),
                            ("volador", "volador"),
                            ("psiquico", "psiquico"),
                            ("bicho", "bicho"),
                            ("roca", "roca"),
                            ("fantasma", "fantasma"),
                            ("dragon", "dragon"),
                            ("siniestro", "siniestro"),
                            ("acero", "acero"),
                            ("hada", "hada"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "poder",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
            ],
            options={
                "ordering": ["nombre"],
            },
        ),
        migrations.CreateModel(
            name="Entrenador",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "Ya existe un entrenador con ese nombre."},
                        help_text="Un nombre de usuario tiene de 2 a 24 letras, cifras o signos _ . -",
                        max_length=24,
                        unique=True,
                        validators=[entrenadores.models.cuentas.validar_usuario],
                        verbose_name="usuario",
                    ),
                ),
                ("monedas", models.PositiveBigIntegerField(default=100)),
                ("elo", models.IntegerField(default=1000)),
                ("victorias", models.PositiveIntegerField(default=0)),
                ("derrotas", models.PositiveIntegerField(default=0)),
                ("cargado", models.JSONField(blank=True, default=list, editable=False)),
                ("nombre_cargado", models.CharField(blank=True, editable=False, max_length=24)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entrenadores",
            },
            managers=[
                ("objects", entrenadores.models.cuentas.Entrenadores()),
            ],
        ),
        migrations.CreateModel(
            name="Acceso",
            fields=[
                ("resumen", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("de_consola", models.BooleanField()),
                ("clave", models.CharField(max_length=128)),
                ("creado", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accesos",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Apunte",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fecha", models.DateTimeField(default=django.utils.timezone.now)),
                ("cantidad", models.BigIntegerField()),
                ("motivo", models.CharField(max_length=20)),
                ("referencia", models.CharField(blank=True, max_length=200)),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="apuntes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "libro de monedas",
            },
        ),
        migrations.CreateModel(
            name="Efectividad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ataca",
                    models.CharField(
                        choices=[
                            ("normal", "normal"),
                            ("fuego", "fuego"),
                            ("agua", "agua"),
                            ("planta", "planta"),
                            ("electrico", "electrico"),
                            ("hielo", "hielo"),
                            ("lucha", "lucha"),
                            ("veneno", "veneno"),
                            ("tierra", "tierra"),
                            ("volador", "volador"),
                            ("psiquico", "psiquico"),
                            ("bicho", "bicho"),
                            ("roca", "roca"),
                            ("fantasma", "fantasma"),
                            ("dragon", "dragon"),
                            ("siniestro", "siniestro"),
                            ("acero", "acero"),
                            ("hada", "hada"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "defiende",
                    models.CharField(
                        choices=[
                            ("normal", "normal"),
                            ("fuego", "fuego"),
                            ("agua", "agua"),
                            ("planta", "planta"),
                            ("electrico", "electrico"),
                            ("hielo", "hielo"),
                            ("lucha", "lucha"),
                            ("veneno", "veneno"),
                            ("tierra", "tierra"),
                            ("volador", "volador"),
                            ("psiquico", "psiquico"),
                            ("bicho", "bicho"),
                            ("roca", "roca"),
                            ("fantasma", "fantasma"),
                            ("dragon", "dragon"),
                            ("siniestro", "siniestro"),
                            ("acero", "acero"),
                            ("hada", "hada"),
                        ],
                        max_length=12,
                    ),
                ),
                ("factor", models.FloatField(choices=[(0.5, "×0.5"), (1.0, "×1"), (2.0, "×2")])),
            ],
            options={
                "verbose_name_plural": "tabla de tipos",
                "ordering": ["ataca", "defiende"],
                "constraints": [
                    models.UniqueConstraint(fields=("ataca", "defiende"), name="efectividad_unica"),
                    models.CheckConstraint(
                        condition=models.Q(("factor__in", (0.5, 1.0, 2.0))), name="factor_valido"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Equipo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nombre", models.CharField(max_length=24)),
                ("miembros", models.JSONField()),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="equipos",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Especie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "numero",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="número"),
                ),
                ("nombre", models.CharField(max_length=40, unique=True)),
                (
                    "tipo1",
                    models.CharField(
                        choices=[
                            ("normal", "normal"),
                            ("fuego", "fuego"),
                            ("agua", "agua"),
                            ("planta", "planta"),
                            ("electrico", "electrico"),
                            ("hielo", "hielo"),
                            ("lucha", "lucha"),
                            ("veneno", "veneno"),
                            ("tierra", "tierra"),
                            ("volador", "volador"),
                            ("psiquico", "psiquico"),
                            ("bicho", "bicho"),
                            ("roca", "roca"),
                            ("fantasma", "fantasma"),
                            ("dragon", "dragon"),
                            ("siniestro", "siniestro"),
                            ("acero", "acero"),
                            ("hada", "hada"),
                        ],
                        max_length=12,
                        verbose_name="tipo",
                    ),
                ),
                (
                    "tipo2",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("normal", "normal"),
                            ("fuego", "fuego"),
                            ("agua", "agua"),
                            ("planta", "planta"),
                            ("electrico", "electrico"),
                            ("hielo", "hielo"),
                            ("lucha", "lucha"),
                            ("veneno", "veneno"),
                            ("tierra", "tierra"),
                            ("volador", "volador"),
                            ("psiquico", "psiquico"),
                            ("bicho", "bicho"),
                            ("roca", "roca"),
                            ("fantasma", "fantasma"),
                            ("dragon", "dragon"),
                            ("siniestro", "siniestro"),
                            ("acero", "acero"),
                            ("hada", "hada"),
                        ],
                        max_length=12,
                        verbose_name="segundo tipo",
                    ),
                ),
                (
                    "salud_base",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
                (
                    "ataque_base",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
                (
                    "defensa_base",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
                (
                    "velocidad_base",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
                (
                    "rareza",
                    models.CharField(
                        choices=[("comun", "comun"), ("raro", "raro"), ("epico", "epico")],
                        default="comun",
                        max_length=8,
                    ),
                ),
                (
                    "nivel_evolucion",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="nivel de evolución",
                    ),
                ),
                (
                    "evolucion_a",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="entrenadores.especie",
                        verbose_name="evoluciona a",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("numero"), nulls_last=True), "nombre"],
            },
        ),
        migrations.CreateModel(
            name="Intercambio",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ofrecido", models.JSONField()),
                ("pedido", models.JSONField()),
                (
                    "estado",
                    models.CharField(
                        choices=[
                            ("pendiente", "Pendiente"),
                            ("aceptado", "Aceptado"),
                            ("rechazado", "Rechazado"),
                            ("caducado", "Caducado"),
                        ],
                        default="pendiente",
                        max_length=10,
                    ),
                ),
                ("fecha", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "destinatario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "oferente",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Logro",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("juego", models.CharField(max_length=20)),
                ("clave", models.CharField(max_length=120)),
                ("datos", models.JSONField(blank=True, default=dict)),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="logros",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Aprendizaje",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "especie",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aprendizajes",
                        to="entrenadores.especie",
                    ),
                ),
                (
                    "movimiento",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="aprendizajes",
                        to="entrenadores.movimiento",
                    ),
                ),
            ],
            options={
                "verbose_name": "movimiento de la especie",
                "verbose_name_plural": "movimientos de la especie",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Pokemon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "nivel",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                    ),
                ),
                ("experiencia", models.PositiveIntegerField(default=0)),
                (
                    "entrenador",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="inventario",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "especie",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ejemplares",
                        to="entrenadores.especie",
                    ),
                ),
            ],
            options={
                "verbose_name": "Pokémon",
                "verbose_name_plural": "Pokémon",
            },
        ),
        migrations.CreateModel(
            name="Recibo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unica", models.CharField(max_length=210)),
                ("respuesta", models.TextField()),
                ("fecha", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "entrenador",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entrenador",
            index=models.Index(fields=["-elo", "-victorias", "username"], name="clasificacion"),
        ),
        migrations.AddConstraint(
            model_name="equipo",
            constraint=models.UniqueConstraint(
                fields=("entrenador", "nombre"), name="equipo_unico"
            ),
        ),
        migrations.AddConstraint(
            model_name="logro",
            constraint=models.UniqueConstraint(
                fields=("entrenador", "juego", "clave"), name="logro_unico"
            ),
        ),
        migrations.AddConstraint(
            model_name="aprendizaje",
            constraint=models.UniqueConstraint(
                fields=("especie", "movimiento"), name="aprendizaje_unico"
            ),
        ),
        migrations.AddConstraint(
            model_name="pokemon",
            constraint=models.CheckConstraint(
                condition=models.Q(("nivel__range", (1, 50))), name="nivel_valido"
            ),
        ),
        migrations.AddConstraint(
            model_name="recibo",
            constraint=models.UniqueConstraint(fields=("entrenador", "unica"), name="recibo_unico"),
        ),
    ]
