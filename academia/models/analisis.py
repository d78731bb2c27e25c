"""Analyses. They follow from their battles, so no `.dat` file holds them."""

from django.db import models

from batallas.models import Batalla
from entrenadores.models import Entrenador


class Analisis(models.Model):
    """Both players'. It names neither, so a rename or an erasure leaves it true."""

    batalla = models.OneToOneField(Batalla, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveSmallIntegerField()
    trabajo = models.UUIDField()
    informe = models.TextField(blank=True)  # JSON, once the job has ended well.
    fallo = models.DateTimeField(null=True)  # When its job was found to have failed.

    def __str__(self) -> str:
        return f"análisis de la batalla {self.batalla_id}"


class EsperaDeAnalisis(models.Model):
    """A trainer who has yet to be sent the `analisis` event."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    analisis = models.ForeignKey(Analisis, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "analisis"], name="una_espera")
        ]

    def __str__(self) -> str:
        return f"{self.entrenador} espera el {self.analisis}"
