"""Both models keep the label `batallas`, which names their tables, migrations and admin pages."""

from django.db import models

from entrenadores.models import Entrenador


class Nodo(models.Model):
    """One run of a node. A row exists while the cluster takes it for alive.

    The id is random and never comes back, so it fences battles and sign-ins: a node that was
    given up for dead can write neither, even if it wakes.
    """

    id = models.BigIntegerField(primary_key=True)
    nombre = models.CharField(max_length=40, unique=True)
    url = models.CharField(max_length=200)
    latidos = models.BigIntegerField(default=0)

    class Meta:
        app_label = "batallas"
        ordering = ["nombre"]

    def __str__(self) -> str:
        return self.nombre


class Presencia(models.Model):
    """A trainer's open session. No row: they left. No `nodo`: their node died under them."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    nodo = models.ForeignKey(Nodo, models.SET_NULL, null=True)
    conexion = models.BigIntegerField()
    # The id of the battle that it last asked to watch, which may have ended since.
    mira = models.BigIntegerField(null=True)

    class Meta:
        app_label = "batallas"

    def __str__(self) -> str:
        return str(self.entrenador)
