"""The daily route: today's layout, each trainer's attempts, and their weeks."""

from django.db import models

from batallas.models import Batalla
from entrenadores.models import Entrenador


class DiaDeRuta(models.Model):
    """A day's route as the first player to look found it. The next day's replaces it."""

    dia = models.DateField(primary_key=True)
    trazado = models.TextField()  # See `ruta.formato`.

    def __str__(self) -> str:
        return f"ruta del {self.dia}"


class IntentoDeRuta(models.Model):
    """An `Avance`. It names species, so nothing that happens to an inventory reaches it."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    dia = models.DateField()
    equipo = models.JSONField()
    etapas = models.PositiveSmallIntegerField()
    vidas = models.PositiveSmallIntegerField()
    puede_cambiar = models.BooleanField()
    # Only while it runs.
    batalla = models.OneToOneField(Batalla, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["dia", "-etapas", "-vidas", "entrenador"], name="ruta_del_dia")
        ]
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "dia"], name="una_ruta_al_dia")
        ]

    def __str__(self) -> str:
        return f"ruta del {self.dia}: {self.etapas}"


class SemanaDeRuta(models.Model):
    """The stages of a trainer's best days in a week, kept so that an index orders the table."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    lunes = models.DateField()
    etapas = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["lunes", "-etapas", "entrenador"], name="ruta_de_la_semana")
        ]
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "lunes"], name="una_semana_de_ruta")
        ]

    def __str__(self) -> str:
        return f"semana del {self.lunes}: {self.etapas}"
