from django.db import models
from django.utils import timezone

from aulas.models.grupos import Grupo
from entrenadores.models.cuentas import identidad_nueva

LARGO_DE_TITULO = 80
MAXIMO_DE_PROBLEMAS = 100
MAXIMO_DE_MONEDAS = 10_000  # Of a prize or a gift.


class Tarea(models.Model):
    """A goal for a whole group. That a student has met it is a `Logro` of theirs."""

    class Clase(models.TextChoices):
        LECCIONES = "lecciones", "Terminar lecciones"
        PROBLEMAS = "problemas", "Resolver problemas"
        PRACTICA = "practica", "Vencer a un bot"
        RUTA = "ruta", "Avanzar en la ruta"
        LABERINTO = "laberinto", "Escapar de un laberinto"
        BOT = "bot", "Entregar un bot"

    # What the files know it by. Another server has the same ids.
    clave = models.CharField(max_length=20, unique=True, default=identidad_nueva, editable=False)
    grupo = models.ForeignKey(Grupo, models.CASCADE, related_name="tareas")
    titulo = models.CharField("título", max_length=LARGO_DE_TITULO)
    clase = models.CharField(max_length=12, choices=Clase)
    # The lessons' keys, the theme (none for any), the bot's difficulty or the maze's key.
    objetivos = models.JSONField(default=list, blank=True)
    variante = models.CharField(max_length=12, blank=True)  # A practice's.
    meta = models.PositiveSmallIntegerField(default=1)  # How many lessons, problems or stages.
    puesta = models.DateTimeField(default=timezone.now)
    vence = models.DateTimeField()
    premio = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["vence", "id"]

    def __str__(self) -> str:
        return self.titulo
