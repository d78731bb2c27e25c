"""The content that `duelos.dat` holds, and the duels that are played on it."""

from typing import Any

from django.db import models

from duelos import arte
from duelos.esquemas.campos import LARGO_DE_NOMBRE, LARGO_DE_PROSA
from duelos.esquemas.etapas import LARGO_DE_RUTA, MODOS
from duelos.reglas.elementos import Elemento
from entrenadores.models import Entrenador
from nucleo.comandos import Datos

ARCHIVO = "duelos.dat"
ELEMENTOS = [(elemento.value, elemento.value) for elemento in Elemento]


def _prosa(nombre: str, ayuda: str) -> "models.CharField[str, str]":
    return models.CharField(nombre, max_length=LARGO_DE_PROSA, blank=True, help_text=ayuda)


class Contenido(models.Model):
    clave = models.CharField(
        max_length=LARGO_DE_NOMBRE,
        unique=True,
        help_text="Lo identifica en los archivos y en el progreso. No cambia aunque lo renombres.",
    )
    nombre = models.CharField(max_length=LARGO_DE_NOMBRE)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.nombre

    def registro(self) -> Datos:
        """As `duelos.dat` holds it."""
        return self._campos("clave", "nombre")

    def _campos(self, *nombres: str) -> Datos:
        return {nombre: getattr(self, nombre) for nombre in nombres}


class Luchador(Contenido):
    descripcion = _prosa("descripción", "Lo presenta al elegirlo, o al empezar su duelo.")
    figura = models.CharField(max_length=LARGO_DE_NOMBRE, choices=arte.figuras)
    elementos = models.JSONField(default=list, help_text="Uno o dos.")
    vida = models.PositiveIntegerField(default=100)
    control = models.PositiveIntegerField(default=20, help_text="Cada 4 puntos suman 1 de daño.")
    habilidad = models.PositiveIntegerField(default=10)
    velocidad = models.PositiveIntegerField(
        default=10, help_text="Empieza quien suma más habilidad y velocidad."
    )
    ataques = models.JSONField(default=list, help_text="Uno por línea, así: Brasa: fuego")

    class Meta:
        abstract = True
        ordering = ["id"]

    def registro(self) -> Datos:
        return {
            **super().registro(),
            **self._campos("descripcion", "figura", "elementos", "vida", "control"),
            **self._campos("habilidad", "velocidad", "ataques"),
        }


class Personaje(Luchador):
    vida_por_nivel = models.PositiveIntegerField(
        default=20, help_text="Lo que gana por cada nivel tras el primero. La etapa fija el nivel."
    )

    def registro(self) -> Datos:
        return super().registro() | self._campos("vida_por_nivel")


class Enemigo(Luchador):
    nivel = models.PositiveSmallIntegerField(default=1)
    oculto = models.BooleanField(
        default=False, help_text="Esconde sus elementos hasta un diálogo o un golpe eficaz."
    )
    golpe_fuerte = models.JSONField(null=True, blank=True)

    def registro(self) -> Datos:
        return super().registro() | self._campos("nivel", "oculto", "golpe_fuerte")


class Etapa(Contenido):
    orden = models.PositiveSmallIntegerField(help_text="Cada etapa se abre al ganar la anterior.")
    lugar = _prosa("lugar", "Dónde y cuándo ocurre.")
    epoca = models.CharField(
        "época", max_length=LARGO_DE_NOMBRE, choices=arte.epocas, help_text="Sus dibujos."
    )
    modo = models.CharField("el duelo empieza", max_length=20, choices=MODOS)
    nivel = models.PositiveSmallIntegerField("nivel del jugador", default=1)
    introduccion = _prosa("introducción", "Se lee al entrar.")
    objetivo = _prosa("objetivo", "Queda a la vista mientras se explora.")
    desenlace = _prosa("desenlace", "Se lee al ganar.")
    mapa = models.JSONField(default=list, blank=True)
    vecinos = models.JSONField(default=list, blank=True)
    dialogos = models.JSONField("diálogos", default=list, blank=True)

    class Meta:
        ordering = ["orden", "id"]

    def registro(self, encuentros: "list[Encuentro] | None" = None) -> Datos:
        """`encuentros` stands in for the saved ones while a form is being checked."""
        if encuentros is None:
            encuentros = list(self.encuentros.select_related("enemigo"))
        return {
            **super().registro(),
            **self._campos("orden", "lugar", "epoca", "modo", "nivel"),
            **self._campos("introduccion", "objetivo", "desenlace", "mapa"),
            "encuentros": [encuentro.registro() for encuentro in encuentros],
            **self._campos("vecinos", "dialogos"),
        }


class Encuentro(models.Model):
    """An enemy's part in a stage. Those that are not optional are fought in a row to win it."""

    etapa = models.ForeignKey(Etapa, models.CASCADE, related_name="encuentros")
    enemigo = models.ForeignKey(Enemigo, models.PROTECT, related_name="encuentros")
    opcional = models.BooleanField(default=False, help_text="Se puede evitar, y no da la etapa.")
    ruta = models.CharField(
        max_length=LARGO_DE_RUTA,
        blank=True,
        help_text="Su columna,fila en el mapa. Con varias patrulla entre ellas: 3,4 9,4",
    )
    dialogo = models.CharField("diálogo", max_length=LARGO_DE_NOMBRE, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.enemigo)

    def registro(self) -> dict[str, Any]:
        return {
            "enemigo": self.enemigo.clave,
            "opcional": self.opcional,
            "ruta": self.ruta,
            "dialogo": self.dialogo or None,
        }


class Partida(models.Model):
    """A duel. It copies all that it needs, so editing or deleting content cannot harm it."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="duelos")
    etapa = models.CharField(max_length=LARGO_DE_NOMBRE)
    nombre_de_etapa = models.CharField(max_length=LARGO_DE_NOMBRE)
    personaje = models.CharField(max_length=LARGO_DE_NOMBRE)
    # The optional enemy that it is against. Empty for the duel that wins the stage.
    opcional = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)
    inicio = models.DateTimeField()
    abierta = models.BooleanField(default=True)
    premio = models.PositiveIntegerField(default=0)
    formato = models.PositiveSmallIntegerField(default=1)
    duelo = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entrenador"], condition=models.Q(abierta=True), name="un_duelo_abierto"
            )
        ]

    def __str__(self) -> str:
        return f"duelo #{self.pk} en {self.nombre_de_etapa}"
