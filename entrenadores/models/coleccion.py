from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from entrenadores.models.campos import campo_de_rotulo
from entrenadores.models.catalogo import Especie
from entrenadores.models.cuentas import Entrenador
from entrenadores.reglas import NIVEL_INICIAL, NIVEL_MAXIMO


class Pokemon(models.Model):
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="inventario")
    especie = models.ForeignKey(Especie, models.PROTECT, related_name="ejemplares")
    nivel = models.PositiveSmallIntegerField(
        default=NIVEL_INICIAL, validators=[MinValueValidator(1), MaxValueValidator(NIVEL_MAXIMO)]
    )
    experiencia = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = "Pokémon"
        indexes = [
            models.Index(
                fields=["entrenador", "especie", "-nivel", "-experiencia", "id"], name="copias"
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(nivel__range=(1, NIVEL_MAXIMO)), name="nivel_valido"
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk} {self.especie}"


class EspecieTenida(models.Model):
    """A species of which a trainer has lost a copy. The Pokédex is these and the inventory."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    especie = models.ForeignKey(Especie, models.CASCADE, related_name="+")

    class Meta:
        verbose_name, verbose_name_plural = "entrada de una Pokédex", "entradas de las Pokédex"
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "especie"], name="especie_tenida_unica")
        ]

    def __str__(self) -> str:
        return f"{self.especie}, de {self.entrenador}"


class Equipo(models.Model):
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="equipos")
    nombre = models.CharField(max_length=24)
    rotulo = campo_de_rotulo()
    # `[{"id", "especie"}]`, not foreign keys: a team outlives a Pokémon, and must name the gap.
    miembros = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "nombre"], name="equipo_unico")
        ]

    def __str__(self) -> str:
        return self.nombre


class Intercambio(models.Model):
    class Estado(models.TextChoices):
        PENDIENTE = "pendiente"
        ACEPTADO = "aceptado"
        RECHAZADO = "rechazado"
        CADUCADO = "caducado"

    oferente = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    destinatario = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    # Each Pokémon as both sides saw it. The offer stands only while both still match.
    ofrecido = models.JSONField()
    pedido = models.JSONField()
    # Their ids again, to find the offers that name a Pokémon when it leaves.
    id_ofrecido = models.BigIntegerField(null=True, editable=False)
    id_pedido = models.BigIntegerField(null=True, editable=False)
    estado = models.CharField(max_length=10, choices=Estado, default=Estado.PENDIENTE)
    fecha = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=[campo, "estado"], name=f"ofertas_por_{campo}")
            for campo in ("oferente", "destinatario", "id_ofrecido", "id_pedido")
        ]

    def __str__(self) -> str:
        return f"intercambio {self.pk}"
