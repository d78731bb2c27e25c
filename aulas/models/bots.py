"""A bot task's secret deals, its hand-ins and its league."""

from django.db import models
from django.utils import timezone

from aulas.models.tareas import Tarea
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import identidad_nueva

ARCHIVO_DE_ENTREGAS = "entregas.dat"


class Encargo(models.Model):
    tarea = models.OneToOneField(Tarea, models.CASCADE, primary_key=True)
    semilla = models.BigIntegerField()
    partidas = models.PositiveSmallIntegerField()  # Against each rival.
    catalogo = models.TextField()  # `pokemon.dat` when the task was set: see `aulas.bots.encargos`.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"encargo {self.pk}"


class Entrega(models.Model):
    """A student has at most one of each `via`, and a newer one takes its row."""

    class Via(models.TextChoices):
        """In the order in which they count, unless the teacher accepts another."""

        A_TIEMPO = "a_tiempo", "A tiempo"
        SUBIDA = "subida", "Del ZIP"
        TARDE = "tarde"

    sena = models.CharField(max_length=20, unique=True, default=identidad_nueva)  # For the file.
    encargo = models.ForeignKey(Encargo, models.CASCADE, related_name="entregas", db_index=False)
    # None for one from a ZIP that fits no student, or two.
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, null=True, related_name="+")
    via = models.CharField(max_length=10, choices=Via)
    aceptada = models.BooleanField(default=False)
    fecha = models.DateTimeField(default=timezone.now)
    autor = models.TextField(default="")  # As the ZIP names them.
    importa = models.BooleanField(default=False)  # It imports another hand-in of that ZIP.
    codigo = models.JSONField()  # See `aulas.bots.codigo`.
    huella = models.CharField(max_length=64, default="")
    balance = models.JSONField(null=True)  # A `taller.balance.Balance`, as far as it has got.
    calificada = models.BooleanField(default=False)
    trabajo = models.UUIDField(null=True)  # The job that plays its next battles.
    averia = models.TextField(default="")  # Why the server could not go on marking it.

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["encargo", "entrenador", "via"], name="una_por_via")
        ]

    def __str__(self) -> str:
        return f"entrega {self.pk}"


class Liga(models.Model):
    encargo = models.OneToOneField(Encargo, models.CASCADE)
    semilla = models.BigIntegerField()  # Its own, since its replays show the deals.
    partidas = models.PositiveSmallIntegerField()  # For each pair.
    trabajo = models.UUIDField(null=True)
    averia = models.TextField(default="")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"liga {self.pk}"


class Participante(models.Model):
    """A hand-in as it was when the league began."""

    liga = models.ForeignKey(Liga, models.CASCADE, related_name="participantes")
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    codigo = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"participante {self.pk}"


class Cruce(models.Model):
    liga = models.ForeignKey(Liga, models.CASCADE, related_name="cruces")
    uno = models.ForeignKey(Participante, models.CASCADE, related_name="+")
    otro = models.ForeignKey(Participante, models.CASCADE, related_name="+")
    jornada = models.PositiveSmallIntegerField()  # Its pairs all get the same deals.
    # A letter for each battle so far: `u` if `uno` won, `o` if `otro` did, `n` if neither.
    ganadores = models.CharField(max_length=100, default="")
    jugadas = models.JSONField(default=list)  # Each one's log.
    terminado = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"cruce {self.pk}"
