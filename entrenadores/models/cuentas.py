import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from entrenadores import alfabetos
from entrenadores.models.campos import campo_de_rotulo
from entrenadores.reglas import MONEDAS_INICIALES
from nucleo.bd import sql
from nucleo.nombres import citar, como_se_escribio, enumerar, plegar

REGLA_DE_USUARIO = "Un nombre de usuario tiene de 2 a 24 letras, cifras o signos _ . -"


def usuario_valido(usuario: str) -> bool:
    return 2 <= len(usuario) <= 24 and all(letra.isalnum() or letra in "_.-" for letra in usuario)


def validar_usuario(usuario: str) -> None:
    if not usuario_valido(plegar(usuario)):
        raise ValidationError(REGLA_DE_USUARIO)


def identidad_nueva() -> str:
    return secrets.token_hex(10)


def reparo_a_un_nombre_nuevo(escrito: str, de: int | None = None) -> str | None:
    """Why this name could pass for another trainer's, or None. `de` is who would take it."""
    if len(usados := alfabetos.de(escrito)) > 1:
        return f"{citar(escrito)} mezcla alfabetos ({enumerar(usados)}). Escríbelo con uno solo."
    iguales = Entrenador.objects.filter(username__in=alfabetos.gemelos(escrito))
    if igual := iguales.exclude(pk=de or 0).first():
        return (
            f"{citar(escrito)} se ve igual que {igual.username}, que ya existe. Elige otro nombre."
        )
    return None


class Entrenadores(UserManager["Entrenador"]):
    def get_by_natural_key(self, username: str | None) -> "Entrenador":
        return self.get(username=plegar(username or ""))


class Entrenador(AbstractUser):
    """A player, and Django's user: staff play with the account that they administer with.

    Saving a new one gives the welcome coins and pack. `bulk_create` gives nothing.
    """

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        "usuario",
        max_length=24,
        unique=True,
        validators=[validar_usuario],
        help_text=REGLA_DE_USUARIO,
        error_messages={"unique": "Ya existe un entrenador con ese nombre."},
    )
    rotulo = campo_de_rotulo()
    # What the files know the account by. Another server has the same names and ids.
    identidad = models.CharField(
        max_length=20, unique=True, default=identidad_nueva, editable=False
    )
    # Only `monedero` changes this, so that the ledger explains every coin.
    monedas = models.PositiveBigIntegerField(default=MONEDAS_INICIALES)
    # The team for the next battle, shaped like `Equipo.miembros`, and its name if it has one.
    cargado = models.JSONField(default=list, blank=True, editable=False)
    nombre_cargado = models.CharField(max_length=24, blank=True, editable=False)
    # How often all its sessions were ended. A pass has no row to delete, so it signs this.
    cierres = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    objects: ClassVar[Entrenadores] = Entrenadores()
    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        verbose_name_plural = "entrenadores"
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="desactivados")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.rotulo = como_se_escribio(self.username) or self.rotulo
        self.username = plegar(self.username)
        with sql.transaccion():  # Keeps a new account and its welcome gifts together.
            super().save(*args, **kwargs)

    def clean(self) -> None:
        conocido = Entrenador.objects.filter(username=plegar(self.username)).exists()
        if not conocido and (reparo := reparo_a_un_nombre_nuevo(self.username, self.pk)):
            raise ValidationError(reparo)
        self.rotulo = como_se_escribio(self.username) or self.rotulo
        super().clean()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return plegar(username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.rotulo or self.username

    def get_short_name(self) -> str:
        return self.get_full_name()


class Apunte(models.Model):
    """A ledger entry. A trainer's entries add up to their coins."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="apuntes")
    fecha = models.DateTimeField(default=timezone.now)
    cantidad = models.BigIntegerField()
    motivo = models.CharField(max_length=20)
    referencia = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "libro de monedas"

    def __str__(self) -> str:
        return f"{self.cantidad:+} ({self.motivo})"


class Logro(models.Model):
    """Progress in one of the other games. It travels in `trainers.dat`."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="logros")
    juego = models.CharField(max_length=20)
    # Must name the same maze or stage after the database is rebuilt from the files.
    clave = models.CharField(max_length=120)
    datos = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrenador", "juego", "clave"], name="logro_unico")
        ]

    def __str__(self) -> str:
        return f"{self.juego}: {self.clave}"


class Acceso(models.Model):
    """A sign-in token. Only its digest is kept."""

    resumen = models.CharField(max_length=64, primary_key=True)
    entrenador = models.ForeignKey(Entrenador, models.CASCADE, related_name="accesos")
    de_consola = models.BooleanField()
    # The password's hash when it was issued. However the password changes, the token dies.
    clave = models.CharField(max_length=128)
    # The web token that `reanudar` traded for this one. Signing that one out ends both.
    origen = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    creado = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"acceso de {self.entrenador}"


class Intento(models.Model):
    """A wrong password or a new account, counted against the limits on every node."""

    clave = models.CharField(max_length=120, db_index=True)
    caduca = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.clave


class Recibo(models.Model):
    """The first reply to a request that carried an idempotency key."""

    entrenador = models.ForeignKey(Entrenador, models.CASCADE, db_index=False)
    unica = models.CharField(max_length=210)
    respuesta = models.TextField()
    fecha = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrenador", "unica"], name="recibo_unico")]

    def __str__(self) -> str:
        return self.unica
