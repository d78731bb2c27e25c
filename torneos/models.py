from enum import StrEnum

from django.db import models
from django.utils import timezone

from batallas.models import Batalla
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import identidad_nueva
from torneos.reglas.cuadro import Estado, Fase, Motivo, Pausa, Plaza, Sistema

ARCHIVO = "torneos.dat"
# A tournament battle's `Batalla.proposito`.
PROPOSITO = "torneo"
LARGO_DE_NOMBRE = 60


def _opciones(valores: type[StrEnum]) -> list[tuple[str, str]]:
    return [(valor.value, valor.replace("_", " ")) for valor in valores]


class Torneo(models.Model):
    # What the files know it by. Another server has the same ids.
    identidad = models.CharField(max_length=20, unique=True, default=identidad_nueva)
    nombre = models.CharField(max_length=LARGO_DE_NOMBRE)
    organizador = models.ForeignKey(Entrenador, models.SET_NULL, null=True, related_name="+")
    # A group's name, or empty. What a group is, and who is in it, is asked through `senales`.
    grupo = models.CharField(max_length=60, blank=True, db_index=True)
    sistema = models.CharField(max_length=12, choices=_opciones(Sistema))
    variante = models.CharField(max_length=12)
    rondas = models.PositiveSmallIntegerField(null=True)
    minutos = models.PositiveSmallIntegerField(null=True)
    tiempo_turno = models.PositiveSmallIntegerField("segundos por turno")
    pausa = models.PositiveSmallIntegerField("segundos entre rondas")
    limite = models.PositiveSmallIntegerField("segundos por batalla", db_default=0, default=0)
    liga = models.BooleanField("pausa tras cada ronda", db_default=False, default=False)
    estado = models.CharField(
        max_length=12, choices=_opciones(Estado), default=Estado.INSCRIPCION.value
    )
    # See `reglas.cuadro.Cuadro`.
    pausado_por = models.CharField(
        max_length=12, choices=_opciones(Pausa), blank=True, db_default="", default=""
    )
    parar = models.BooleanField(db_default=False, default=False)
    aguarda = models.BooleanField(db_default=False, default=False)
    creado = models.DateTimeField(default=timezone.now)
    # When it was created, started, paused, resumed or closed: whichever came last.
    desde = models.DateTimeField(default=timezone.now)
    hasta = models.DateTimeField(null=True)  # When a continuous one stops pairing.
    # When a node last found a continuous one's minutes running. Setting it adds no version.
    latido = models.DateTimeField(null=True)
    cerrado = models.DateTimeField(null=True, db_index=True)
    # Every write but a battle's settlement adds one. A step that was planned on another version
    # is not taken, so a round is paired once.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.nombre

    def get_absolute_url(self) -> str:
        return f"/torneos/{self.pk}/"

    def anotar(self, **campos: object) -> None:
        """Save those fields, and say that something of the tournament's has changed."""
        for campo, valor in campos.items():
            setattr(self, campo, valor)
        self.version += 1
        self.save(update_fields=[*campos, "version"])


class Inscrito(models.Model):
    torneo = models.ForeignKey(Torneo, models.CASCADE, related_name="inscritos", db_index=False)
    # A deleted account leaves its results behind, since its rivals' places rest on them.
    entrenador = models.ForeignKey(Entrenador, models.SET_NULL, null=True, related_name="+")
    siembra = models.PositiveIntegerField()
    plaza = models.CharField(max_length=10, choices=_opciones(Plaza), default=Plaza.ACTIVO.value)
    volvio_en = models.PositiveIntegerField(default=0)
    fecha = models.DateTimeField(default=timezone.now)  # When they last joined.
    excusado = models.BooleanField(db_default=False, default=False)
    # Stored when the tournament finishes, and again by each correction.
    puesto = models.PositiveSmallIntegerField(null=True)
    desempate = models.PositiveIntegerField(db_default=0, default=0)
    podio = models.BooleanField(db_default=False, default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["torneo", "entrenador"], name="inscrito_unico")
        ]

    def __str__(self) -> str:
        return str(self.entrenador or "cuenta borrada")


class Cruce(models.Model):
    """One pairing, or with no `otro` a bye."""

    torneo = models.ForeignKey(Torneo, models.CASCADE, related_name="cruces", db_index=False)
    numero = models.PositiveIntegerField("número")
    ronda = models.PositiveSmallIntegerField()
    mesa = models.PositiveIntegerField()
    uno = models.ForeignKey(Inscrito, models.CASCADE, related_name="+")
    otro = models.ForeignKey(Inscrito, models.CASCADE, null=True, related_name="+")
    fase = models.CharField(max_length=10, choices=_opciones(Fase))
    desde = models.DateTimeField(default=timezone.now)
    ganador = models.ForeignKey(Inscrito, models.CASCADE, null=True, related_name="+")
    motivo = models.CharField(max_length=12, choices=_opciones(Motivo), blank=True)
    batalla = models.ForeignKey(Batalla, models.SET_NULL, null=True, related_name="+")
    falto_uno = models.BooleanField(default=False)
    falto_otro = models.BooleanField(default=False)
    regalado = models.BooleanField(db_default=False, default=False)
    repetido = models.BooleanField(default=False)  # Its first battle was void.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["torneo", "numero"], name="cruce_unico"),
            models.UniqueConstraint(fields=["torneo", "ronda", "mesa"], name="mesa_unica"),
        ]
        indexes = [models.Index(fields=["torneo", "fase"], name="cruces_por_fase")]

    def __str__(self) -> str:
        return f"cruce {self.numero}"
