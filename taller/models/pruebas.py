"""A student's last run. The next one replaces it."""

from django.db import models

from taller.models.borradores import Borrador


class Prueba(models.Model):
    class Estado(models.TextChoices):
        EN_COLA = "en_cola"
        PREPARANDO = "preparando"  # The box is being built.
        JUGANDO = "jugando"
        TERMINADA = "terminada"
        DETENIDA = "detenida"  # The bot fails too often, or hangs.
        CANCELADA = "cancelada"
        FALLIDA = "fallida"  # The server's fault, which `motivo` gives.

    VIVAS = (Estado.EN_COLA, Estado.PREPARANDO, Estado.JUGANDO)

    borrador = models.OneToOneField(Borrador, models.CASCADE)
    archivos = models.JSONField()
    id_version = models.BigIntegerField()  # It may be thinned out meanwhile.
    rival = models.CharField(max_length=20)
    partidas = models.PositiveSmallIntegerField()
    semilla = models.BigIntegerField()
    estado = models.CharField(max_length=20, choices=Estado, default=Estado.EN_COLA)
    desde = models.DateTimeField()  # When it was asked for, or the box's build began.
    motivo = models.TextField(default="")
    trabajo = models.UUIDField(null=True)  # The job that plays its next battles.
    peso = models.PositiveIntegerField(default=0)  # Of its battles' `detalle`.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"prueba {self.pk}"


class BatallaDePrueba(models.Model):
    prueba = models.ForeignKey(Prueba, models.CASCADE, related_name="batallas")
    numero = models.PositiveSmallIntegerField()  # From 0.
    resultado = models.CharField(max_length=10)  # `victoria`, `derrota` or `nula`.
    falta = models.JSONField(null=True)
    detalle = models.BinaryField()  # What its replay needs: see `taller.repeticion`.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["prueba", "numero"], name="una_por_numero")]

    def __str__(self) -> str:
        return f"batalla {self.numero} de la prueba {self.prueba_id}"
