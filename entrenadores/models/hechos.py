from django.db import models

from entrenadores.models.cuentas import Entrenador

ARCHIVO = "progreso.log"
LARGO_DE_CLAVE = 120


class Hecho(models.Model):
    """Something that a trainer did. `entrenadores.hechos` writes it, and it never changes."""

    class Clase(models.TextChoices):
        VISITA = "visita"
        PROBLEMA = "problema"
        LECCION = "leccion"
        RUTA = "ruta"
        LABERINTO = "laberinto"
        DUELO = "duelo"
        TALLER = "taller"
        ENTREGA = "entrega"

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    fecha = models.DateTimeField()
    clase = models.CharField(max_length=12, choices=Clase)
    clave = models.CharField(max_length=LARGO_DE_CLAVE, blank=True)  # Which one of its kind.
    tema = models.CharField(max_length=LARGO_DE_CLAVE, blank=True)  # A problem's.
    # 1 for a success and 0 for a failure. For a route, the stages won.
    valor = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entrenador", "clase", "fecha", "clave", "valor"], name="hecho_unico"
            )
        ]

    def __str__(self) -> str:
        return f"{self.clase}: {self.clave}"
