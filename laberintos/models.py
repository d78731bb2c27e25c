import hashlib

import orjson
from django.conf import settings
from django.db import models
from django.utils import timezone

from laberintos.documento import FORMATO, MAXIMO_DE_NOMBRE
from laberintos.reglas.juego import Fase

ARCHIVO = "laberintos.dat"


class Laberinto(models.Model):
    """A configured maze. Write it through `catalogo`, which keeps columns and JSON in step."""

    clave = models.CharField(max_length=MAXIMO_DE_NOMBRE, unique=True)
    nombre = models.CharField(max_length=MAXIMO_DE_NOMBRE)
    descripcion = models.TextField(blank=True)
    imagen = models.CharField(max_length=100, blank=True)
    publicado = models.BooleanField(default=False)
    formato = models.PositiveSmallIntegerField(default=FORMATO)
    contenido = models.JSONField()  # The whole `Documento`.
    editor = models.CharField(max_length=24, blank=True)  # Who saved it last. Empty: an import.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.nombre

    @property
    def version(self) -> str:
        """A digest of the content, empty if unsaved. Unlike a counter, it survives a rebuild."""
        texto = orjson.dumps([self.formato, self.contenido], option=orjson.OPT_SORT_KEYS)
        return hashlib.sha256(texto).hexdigest() if self.pk else ""


class Copia(models.Model):
    """A maze as it was when a game began. It never changes, so games share it."""

    resumen = models.CharField(max_length=64, primary_key=True)  # The maze's `version`.
    formato = models.PositiveSmallIntegerField(default=FORMATO)
    contenido = models.JSONField()
    par = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.resumen


class Partida(models.Model):
    entrenador = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    copia = models.ForeignKey(Copia, models.PROTECT, related_name="+")
    clave = models.CharField(max_length=MAXIMO_DE_NOMBRE)  # No foreign key: it outlives its maze.
    fase = models.CharField(max_length=12, default=Fase.EN_CURSO.value)
    formato = models.PositiveSmallIntegerField(default=FORMATO)
    estado = models.JSONField()
    tocada = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entrenador", "clave"],
                condition=models.Q(fase=Fase.EN_CURSO.value),
                name="una_partida_abierta_por_laberinto",
            )
        ]

    def __str__(self) -> str:
        return f"partida {self.pk} de {self.clave}"


class Imagen(models.Model):
    """An upload, named after its bytes. It is here too so that every machine can serve it."""

    nombre = models.CharField(max_length=40, primary_key=True)
    contenido = models.BinaryField()

    def __str__(self) -> str:
        return self.nombre
