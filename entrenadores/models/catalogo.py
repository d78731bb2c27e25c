from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from entrenadores.fichas import FACTORES, RAREZAS, TIPOS
from entrenadores.models.campos import campo_de_rotulo
from entrenadores.reglas import NIVEL_MAXIMO

_TIPOS = [(tipo, tipo) for tipo in TIPOS]
MAXIMO_DE_ESTADISTICA = 999
MAXIMO_DE_PRIORIDAD = 7
MAXIMO_DE_USOS = 99
_ESTADISTICA = [MinValueValidator(1), MaxValueValidator(MAXIMO_DE_ESTADISTICA)]


class Movimiento(models.Model):
    """The classic rules read the name, type and power alone. Power 0 makes a support move."""

    nombre = models.CharField(max_length=40, unique=True)
    rotulo = campo_de_rotulo()
    tipo = models.CharField(max_length=12, choices=_TIPOS)
    poder = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAXIMO_DE_ESTADISTICA)])
    precision = models.PositiveSmallIntegerField(
        "precisión", default=100, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    prioridad = models.SmallIntegerField(
        default=0,
        validators=[
            MinValueValidator(-MAXIMO_DE_PRIORIDAD),
            MaxValueValidator(MAXIMO_DE_PRIORIDAD),
        ],
    )
    usos = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAXIMO_DE_USOS)]
    )
    efectos = models.CharField(max_length=200, blank=True, default="")  # See entrenadores.efectos.

    class Meta:
        ordering = ["nombre"]

    def __str__(self) -> str:
        return self.nombre


class Especie(models.Model):
    numero = models.PositiveSmallIntegerField("número", null=True, blank=True)
    nombre = models.CharField(max_length=40, unique=True)
    rotulo = campo_de_rotulo()
    tipo1 = models.CharField("tipo", max_length=12, choices=_TIPOS)
    tipo2 = models.CharField("segundo tipo", max_length=12, choices=_TIPOS, blank=True)
    salud_base = models.PositiveSmallIntegerField(validators=_ESTADISTICA)
    ataque_base = models.PositiveSmallIntegerField(validators=_ESTADISTICA)
    defensa_base = models.PositiveSmallIntegerField(validators=_ESTADISTICA)
    velocidad_base = models.PositiveSmallIntegerField(validators=_ESTADISTICA)
    rareza = models.CharField(max_length=8, choices=[(r, r) for r in RAREZAS], default="comun")
    evolucion_a = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, verbose_name="evoluciona a"
    )
    nivel_evolucion = models.PositiveSmallIntegerField(
        "nivel de evolución",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(NIVEL_MAXIMO)],
    )

    class Meta:
        ordering = [models.F("numero").asc(nulls_last=True), "nombre"]

    def __str__(self) -> str:
        return self.nombre

    @property
    def tipos(self) -> tuple[str, ...]:
        return (self.tipo1, self.tipo2) if self.tipo2 else (self.tipo1,)


class Aprendizaje(models.Model):
    """One of a species' moves. They are numbered in battle in the order of their ids."""

    especie = models.ForeignKey(Especie, models.CASCADE, related_name="aprendizajes")
    movimiento = models.ForeignKey(Movimiento, models.PROTECT, related_name="aprendizajes")

    class Meta:
        ordering = ["id"]
        verbose_name = "movimiento de la especie"
        verbose_name_plural = "movimientos de la especie"
        constraints = [
            models.UniqueConstraint(fields=["especie", "movimiento"], name="aprendizaje_unico")
        ]

    def __str__(self) -> str:
        return f"{self.especie}: {self.movimiento}"


class AprendizajeTactico(models.Model):
    """One move of a species' second set, which the tactical rules use. In order, like the first."""

    especie = models.ForeignKey(Especie, models.CASCADE, related_name="aprendizajes_tacticos")
    movimiento = models.ForeignKey(Movimiento, models.PROTECT, related_name="aprendizajes_tacticos")

    class Meta:
        ordering = ["id"]
        verbose_name = "movimiento táctico de la especie"
        verbose_name_plural = "movimientos tácticos de la especie"
        constraints = [
            models.UniqueConstraint(
                fields=["especie", "movimiento"], name="aprendizaje_tactico_unico"
            )
        ]

    def __str__(self) -> str:
        return f"{self.especie}: {self.movimiento}"


class Efectividad(models.Model):
    """One cell of the type chart. A pair with no row is neutral."""

    ataca = models.CharField(max_length=12, choices=_TIPOS)
    defiende = models.CharField(max_length=12, choices=_TIPOS)
    factor = models.FloatField(choices=[(factor, f"×{factor:g}") for factor in FACTORES])

    class Meta:
        ordering = ["ataca", "defiende"]
        verbose_name_plural = "tabla de tipos"
        constraints = [
            models.UniqueConstraint(fields=["ataca", "defiende"], name="efectividad_unica"),
            models.CheckConstraint(condition=models.Q(factor__in=FACTORES), name="factor_valido"),
        ]

    def __str__(self) -> str:
        return f"{self.ataca} contra {self.defiende}: ×{self.factor:g}"
