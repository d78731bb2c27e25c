from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from batallas import propositos
from batallas.motor.premios import SIN_DISPUTA_PAGADAS
from batallas.variantes import CLASICA, VARIANTES
from entrenadores.models import Entrenador
from entrenadores.reglas import ELO_INICIAL
from nodos.models import Nodo

PRIMERA_SALA = 1001
LIBRE, PRACTICA = propositos.LIBRE.nombre, propositos.PRACTICA.nombre


def codigo_de_sala(id: int) -> str:
    return f"S-{id + PRIMERA_SALA - 1}"


def _variante() -> "models.CharField[str, str]":
    return models.CharField(max_length=12, db_default=CLASICA.nombre)


class Sala(models.Model):
    """A waiting room. It closes when it empties or its battle starts."""

    tiempo_turno = models.PositiveSmallIntegerField()
    variante = _variante()

    def __str__(self) -> str:
        return codigo_de_sala(self.pk)


class Batalla(models.Model):
    """What is fixed when a battle starts. With its choices, that rebuilds every turn."""

    creada = models.DateTimeField(default=timezone.now)
    jugador1 = models.CharField(max_length=24)
    jugador2 = models.CharField(max_length=24)
    bot = models.CharField(max_length=10, blank=True, help_text="La dificultad, en una práctica.")
    proposito = models.CharField("propósito", max_length=20, db_default=LIBRE)
    variante = _variante()
    # These three are its `Ritmo`.
    tiempo_turno = models.PositiveSmallIntegerField(default=20)
    dirigida = models.BooleanField(db_default=False)
    limite = models.PositiveSmallIntegerField("límite (s)", db_default=0)
    # See `reglamentos`. Both are empty for a battle that came from `battles.log`.
    instantanea = models.TextField(blank=True)
    semilla = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"{self.pk}: {self.jugador1} contra {self.jugador2}"


class EnCurso(models.Model):
    """A running battle's owner and log. The table is narrow because every choice rewrites it."""

    batalla = models.OneToOneField(Batalla, models.CASCADE, primary_key=True)
    nodo = models.ForeignKey(Nodo, models.SET_NULL, null=True, related_name="batallas")
    jugadas = models.TextField(blank=True)
    unicas = models.TextField(blank=True, db_default="")  # See `partida.unicas`.
    reloj = models.TextField(blank=True, db_default="")  # See `motor.limite`.

    class Meta:
        verbose_name = "batalla en curso"
        verbose_name_plural = "batallas en curso"

    def __str__(self) -> str:
        return str(self.batalla)


class MandoDeBatalla(models.Model):
    """A running battle's `Mando`, unless it is `seguir`. Apart, so it waits for no choice."""

    batalla = models.OneToOneField(Batalla, models.CASCADE, primary_key=True, related_name="mando")
    mando = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"{self.mando} {self.batalla_id}"


class Resultado(models.Model):
    """A settled battle. Ids follow the order of settlement, which is that of `battles.log`."""

    batalla = models.OneToOneField(Batalla, models.CASCADE)
    fecha = models.DateTimeField(default=timezone.now)
    ganador = models.CharField(max_length=24, blank=True)
    motivo = models.CharField(max_length=12)
    nodo = models.CharField(max_length=40, blank=True)
    duracion = models.FloatField("duración (s)")
    turnos = models.PositiveSmallIntegerField()
    resumen = models.TextField(blank=True)
    jugadas = models.TextField(blank=True)
    anulada = models.BooleanField(db_default=False)  # A teacher took back what it gave.

    class Meta:
        indexes = [
            models.Index(fields=["batalla"], condition=models.Q(anulada=True), name="anuladas")
        ]
        verbose_name = "batalla terminada"
        verbose_name_plural = "batallas terminadas"

    def __str__(self) -> str:
        return str(self.batalla)


class Participacion(models.Model):
    """A trainer's side of a settled battle."""

    entrenador = models.ForeignKey(
        Entrenador, models.CASCADE, related_name="participaciones", db_index=False
    )
    batalla = models.ForeignKey(Batalla, models.CASCADE, related_name="participaciones")
    lado = models.PositiveSmallIntegerField()
    elo = models.IntegerField(null=True, help_text="Tras la batalla; vacío si no contó para Elo.")
    # JSON, as in the `fin` event. Empty for a battle that came from `battles.log`.
    recompensa = models.TextField(blank=True)
    # The result's date, which orders a history. Ids do not: an older log may be imported later.
    fecha = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = [models.Index(fields=["entrenador", "fecha", "batalla"], name="historial")]
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "batalla"], name="participacion_unica")
        ]

    def __str__(self) -> str:
        return f"{self.entrenador} en {self.batalla_id}"


class Puntuacion(models.Model):
    """A trainer's standing in a variant that they have played."""

    entrenador = models.ForeignKey(
        Entrenador, models.CASCADE, related_name="puntuaciones", db_index=False
    )
    variante = models.CharField(max_length=12, choices=[(v, v) for v in VARIANTES])
    elo = models.IntegerField(default=ELO_INICIAL)
    victorias = models.PositiveIntegerField(default=0)
    derrotas = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "puntuación"
        verbose_name_plural = "puntuaciones"
        indexes = [
            models.Index(fields=["variante", "-elo", "-victorias", "entrenador"], name="escalera")
        ]
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "variante"], name="puntuacion_unica")
        ]

    def __str__(self) -> str:
        return f"{self.entrenador} en {self.variante}"


class SinDisputa(models.Model):
    """A battle between two trainers that its loser gave away."""

    batalla = models.OneToOneField(
        Batalla, models.CASCADE, primary_key=True, related_name="sin_disputa"
    )
    # `uno` has the lower id, so that a pair is always written the same way.
    uno = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    otro = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    pagada = models.BooleanField()
    fecha = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["uno", "otro", "pagada", "fecha"], name="sin_disputa")]

    def __str__(self) -> str:
        return str(self.batalla_id)


class Ajustes(models.Model):
    """One row, made when an admin first opens it."""

    sin_disputa_pagadas = models.PositiveSmallIntegerField(
        "batallas sin disputa que dan premio",
        null=True,
        blank=True,
        default=SIN_DISPUTA_PAGADAS,
        help_text="Entre los mismos dos entrenadores, cada 24 horas. Vacío: todas. Una batalla es "
        "sin disputa si quien pierde se va antes de que caigan dos de sus Pokémon, o nunca ataca.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "ajustes de las batallas"

    def __str__(self) -> str:
        return "Ajustes de las batallas"


class FinPendiente(models.Model):
    """The end of a trainer's last battle, until their client is known to have received it."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    batalla = models.ForeignKey(Batalla, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.entrenador} en {self.batalla_id}"


class Puesto(models.Model):
    """A trainer's seat. The primary key is what keeps them in at most one room or battle."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    sala = models.ForeignKey(Sala, models.CASCADE, null=True, related_name="puestos")
    batalla = models.ForeignKey(Batalla, models.CASCADE, null=True, related_name="puestos")
    lado = models.PositiveSmallIntegerField()
    # In a waiting room only. A battle keeps its own clocks.
    ausente_desde = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.entrenador)


class Busqueda(models.Model):
    """A trainer waiting for a rival of a similar Elo and strength."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    desde = models.DateTimeField(default=timezone.now)
    variante = _variante()
    fuerza = models.PositiveIntegerField(db_default=0)

    def __str__(self) -> str:
        return str(self.entrenador)


class Reto(models.Model):
    """A challenge or rematch that waits for consent. A trainer has one out at a time."""

    retador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True, related_name="+")
    retado = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    tiempo_turno = models.PositiveSmallIntegerField()
    variante = _variante()
    caduca = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.retador} reta a {self.retado}"
