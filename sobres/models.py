from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from entrenadores.fichas import RAREZAS
from entrenadores.models import Entrenador
from entrenadores.models.campos import campo_de_rotulo
from nucleo.mensajes.sobres import SobreEnVenta
from sobres.reglas import MAXIMO_POR_SOBRE, MINIMO_POR_SOBRE, Receta

_CANTIDAD = [MinValueValidator(MINIMO_POR_SOBRE), MaxValueValidator(MAXIMO_POR_SOBRE)]


def _porcentaje(nombre: str, inicial: int) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(
        f"% {nombre}",
        max_digits=5,
        decimal_places=2,
        default=Decimal(inicial),
        validators=[MinValueValidator(0), MaxValueValidator(100)],
    )


class TipoDeSobre(models.Model):
    tipo = models.CharField(max_length=40, unique=True)
    rotulo = campo_de_rotulo()
    precio = models.PositiveIntegerField(default=100, validators=[MinValueValidator(1)])
    minimo = models.PositiveSmallIntegerField(
        "mínimo de Pokémon", default=MINIMO_POR_SOBRE, validators=_CANTIDAD
    )
    maximo = models.PositiveSmallIntegerField(
        "máximo de Pokémon", default=MAXIMO_POR_SOBRE, validators=_CANTIDAD
    )
    comun = _porcentaje("común", 70)
    raro = _porcentaje("raro", 25)
    epico = _porcentaje("épico", 5)
    en_venta = models.BooleanField(
        default=True, help_text="Si lo retiras, los sobres ya comprados se pueden seguir abriendo."
    )

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "tienda"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(minimo__lte=models.F("maximo")),
                name="minimo_hasta_maximo",
                violation_error_message="El mínimo no puede ser mayor que el máximo.",
            )
        ]

    def __str__(self) -> str:
        return self.tipo

    @property
    def escrito(self) -> str:
        return self.rotulo or self.tipo

    @property
    def receta(self) -> Receta:
        return Receta(self.minimo, self.maximo, {r: float(getattr(self, r)) for r in RAREZAS})

    def datos(self) -> SobreEnVenta:
        """As `tienda` and `tienda.dat` show it."""
        probabilidades = self.receta.probabilidades
        return {
            "tipo": self.tipo,
            "precio": self.precio,
            "minimo": self.minimo,
            "maximo": self.maximo,
            "probabilidades": {r: p if p % 1 else int(p) for r, p in probabilidades.items()},
        }


class Sobre(models.Model):
    """A pack that is not yet open. Opening it deletes the row."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="sobres")
    tipo = models.ForeignKey(TipoDeSobre, models.PROTECT, related_name="sobres")
    gratis = models.BooleanField(default=False, help_text="El de bienvenida: no trae repetidos.")

    class Meta:
        ordering = ["id"]
        verbose_name = "sobre sin abrir"
        verbose_name_plural = "sobres sin abrir"

    def __str__(self) -> str:
        return f"#{self.pk} {self.tipo}"


class BienvenidaPreparada(models.Model):
    """What the welcome pack of whoever takes this name holds, in place of a draw."""

    usuario = models.CharField(max_length=24, primary_key=True)
    especies = models.JSONField()

    def __str__(self) -> str:
        return self.usuario
