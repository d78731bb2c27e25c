"""A student's bot in the workshop, and its earlier versions."""

from django.db import models

from entrenadores.models import Entrenador

ARCHIVO = "taller.dat"


class Borrador(models.Model):
    """Its files are those of its last version. One with no version has been erased."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    nivel = models.PositiveSmallIntegerField(default=0)  # The highest that a run has reached.
    revision = models.PositiveIntegerField(default=0)  # One more at each save.
    # Which browser tab made the last save, and that tab's own count of its edits.
    pestana = models.CharField(max_length=32, default="")
    paso = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"bot de la cuenta {self.pk}"


class Version(models.Model):
    borrador = models.ForeignKey(Borrador, models.CASCADE, related_name="versiones")
    archivos = models.JSONField()  # Each one's text, by name.
    abierta = models.DateTimeField(null=True)  # Since when saves have overwritten it, if they may.
    fecha = models.DateTimeField()  # Of its last save.
    nota = models.CharField(max_length=80, default="")  # Such as how its last run went.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"versión {self.pk}"
