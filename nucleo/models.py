from django.db import models


class Revision(models.Model):
    """How often a part of an exported file has changed. Database triggers write it.

    `clave` is a trainer's id in `trainers.dat`, and 0 where the file is tracked as a whole.
    """

    archivo = models.CharField(max_length=40)
    clave = models.BigIntegerField()
    numero = models.BigIntegerField()
    # Random on every change. Unlike `numero`, it never repeats after a rollback, so caches use it.
    sello = models.BigIntegerField()
    pendiente = models.BooleanField(help_text="Cambió y aún no se ha exportado.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["archivo", "clave"], name="revision_unica")]
        indexes = [
            models.Index(
                fields=["archivo"], condition=models.Q(pendiente=True), name="revision_pendiente"
            )
        ]

    def __str__(self) -> str:
        return f"{self.archivo} {self.clave}: {self.numero}"
