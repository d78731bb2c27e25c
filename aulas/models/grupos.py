from django.db import models
from django.utils import timezone

from entrenadores.models import Entrenador
from nucleo.nombres import MAXIMO_DE_ROTULO

ARCHIVO = "aulas.dat"
LARGO_DE_GRUPO = 60
LARGO_DE_NOMBRE = 100
LARGO_DE_MOTIVO = 300
SIN_PUESTO = 0  # A deactivated account is on no ladder, but its figures are kept.


class Inscripcion(models.Model):
    """Who may make an account. One row, and none while it has never been set."""

    class Modo(models.TextChoices):
        ABIERTA = "abierta"
        CODIGO = "codigo", "Con código"
        CERRADA = "cerrada"

    modo = models.CharField(max_length=10, choices=Modo)

    def __str__(self) -> str:
        return self.modo


class Docente(models.Model):
    """An account that may open groups. It gives no right in the admin."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return str(self.entrenador)


class Grupo(models.Model):
    nombre = models.CharField(max_length=LARGO_DE_GRUPO)
    plegado = models.CharField(max_length=4 * LARGO_DE_GRUPO, unique=True, editable=False)
    codigo = models.CharField("código", max_length=12, unique=True, editable=False)
    docentes = models.ManyToManyField(Docente, related_name="grupos", blank=True)

    class Meta:
        ordering = ["plegado"]

    def __str__(self) -> str:
        return self.nombre


class Alumno(models.Model):
    """An account's place in its one group, or what is left of it once they are taken out."""

    entrenador = models.OneToOneField(Entrenador, models.CASCADE, primary_key=True)
    grupo = models.ForeignKey(Grupo, models.CASCADE, null=True, related_name="alumnos")
    sacado_de = models.ForeignKey(Grupo, models.SET_NULL, null=True, related_name="sacados")
    desde = models.DateTimeField(default=timezone.now)  # When they came into `grupo`.
    # The real name, for their teachers' eyes alone. Empty if they joined with the code.
    nombre = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)
    # The part of `nombre` that is surnames. Empty if the list did not tell them apart.
    apellidos = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)
    # The list that made the account, and its name there. By these, enrolling that list again
    # knows a student who has since moved, or whose name was corrected.
    matriculado_en = models.ForeignKey(Grupo, models.SET_NULL, null=True, related_name="+")
    matriculado_como = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)
    tarjeta = models.CharField(max_length=64, blank=True, db_index=True)  # Its secret's digest.
    # A digest of the password's hash when the card was made. However it changes, the card dies.
    tarjeta_clave = models.CharField(max_length=64, blank=True)
    tarjeta_usada = models.BooleanField(default=False)
    silenciado = models.BooleanField(default=False)
    # User names, as they were typed: the one that is being hidden, and theirs once a battle ends.
    oculto = models.CharField(max_length=MAXIMO_DE_ROTULO, blank=True)
    usuario_pendiente = models.CharField(max_length=MAXIMO_DE_ROTULO, blank=True)

    def __str__(self) -> str:
        return str(self.entrenador)

    @property
    def a_cargo(self) -> Grupo | None:
        """The group whose teachers may moderate the account."""
        return self.grupo or self.sacado_de


class NombreAnterior(models.Model):
    """A user name that a teacher changed or hid. It still signs in, and nobody else can take it."""

    usuario = models.CharField(max_length=24, primary_key=True)
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.usuario


class Bloqueo(models.Model):
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+", db_index=False)
    bloqueado = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "bloqueado"], name="bloqueo_unico")
        ]

    def __str__(self) -> str:
        return f"{self.entrenador} bloquea a {self.bloqueado}"


class Mensaje(models.Model):
    """A line of chat, kept so that a report can be read with what was said."""

    de = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    para = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    texto = models.TextField()
    fecha = models.DateTimeField(default=timezone.now, db_index=True)
    oido = models.BooleanField(db_default=True)  # False if `para` was blocking `de` at the time.

    def __str__(self) -> str:
        return f"de {self.de} a {self.para}"


class Reporte(models.Model):
    de = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    contra = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    motivo = models.CharField(max_length=LARGO_DE_MOTIVO)
    fecha = models.DateTimeField(default=timezone.now)
    atendido_en = models.ManyToManyField(Grupo, related_name="+", blank=True)

    def __str__(self) -> str:
        return f"de {self.de} contra {self.contra}"


class Acto(models.Model):
    """A line in the log of what teachers do. It holds text, so that it outlives what it names."""

    fecha = models.DateTimeField(default=timezone.now)
    autor = models.CharField(max_length=24, blank=True, help_text="Vacío: desde la terminal.")
    grupo = models.ForeignKey(Grupo, models.SET_NULL, null=True, related_name="actos")
    texto = models.TextField()

    class Meta:
        ordering = ["-fecha", "-id"]
        verbose_name = "acto de un docente"
        verbose_name_plural = "actos de los docentes"

    def __str__(self) -> str:
        return self.texto


class Temporada(models.Model):
    """A closed season: of one group, or of the whole server."""

    nombre = models.CharField(max_length=LARGO_DE_GRUPO)
    grupo = models.ForeignKey(Grupo, models.PROTECT, null=True, related_name="temporadas")
    cierre = models.DateTimeField(default=timezone.now)
    # While a large one is being closed, a few accounts at a time: the variants that it keeps.
    por_cerrar = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["-cierre", "-id"]

    def __str__(self) -> str:
        return self.nombre


class Integrante(models.Model):
    """An account that a closed season counted, with the real name and the group that it had."""

    temporada = models.ForeignKey(Temporada, models.CASCADE, related_name="integrantes")
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="+")
    grupo = models.ForeignKey(Grupo, models.SET_NULL, null=True, related_name="+", db_index=False)
    nombre_del_grupo = models.CharField(max_length=LARGO_DE_GRUPO, blank=True)
    desde = models.DateTimeField(null=True)  # `Alumno.desde`, which says what tasks they owed.
    nombre = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)
    apellidos = models.CharField(max_length=LARGO_DE_NOMBRE, blank=True)

    def __str__(self) -> str:
        return f"{self.entrenador} en {self.temporada}"


class Marca(models.Model):
    """A trainer's place on one variant's ladder when a season closed."""

    temporada = models.ForeignKey(Temporada, models.CASCADE, related_name="marcas")
    entrenador = models.ForeignKey(Entrenador, models.SET_NULL, null=True, related_name="+")
    variante = models.CharField(max_length=20)
    puesto = models.PositiveIntegerField()
    elo = models.IntegerField()
    victorias = models.PositiveIntegerField()
    derrotas = models.PositiveIntegerField()

    class Meta:
        ordering = ["temporada_id", "variante", "puesto"]

    def __str__(self) -> str:
        return f"{self.puesto}.º en {self.temporada}"
