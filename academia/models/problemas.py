"""What each trainer has tried. The problems themselves ship with the game."""

from django.db import models

from entrenadores.models import Entrenador


class Resultado(models.TextChoices):
    ACERTADO = "acertado"  # At that day's first try.
    CORREGIDO = "corregido"  # Wrong at first, and right later that day.
    FALLADO = "fallado"


class Respuesta(models.Model):
    """A trainer's tries at one problem on one day. The first of them showed its answer."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    problema = models.PositiveIntegerField()
    dia = models.DateField()
    resultado = models.CharField(max_length=10, choices=Resultado)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entrenador", "problema", "dia"], name="una_respuesta_al_dia"
            )
        ]

    def __str__(self) -> str:
        return f"problema {self.problema}, {self.dia}: {self.resultado}"
