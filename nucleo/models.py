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
    # `restaurar` makes `numero` leap past every number that a file may hold. These are its ends.
    salto_desde = models.BigIntegerField(null=True)
    salto_hasta = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["archivo", "clave"], name="revision_unica")]
        indexes = [
            models.Index(
                fields=["archivo"], condition=models.Q(pendiente=True), name="revision_pendiente"
            )
        ]

    def __str__(self) -> str:
        return f"{self.archivo} {self.clave}: {self.numero}"


class Oyente(models.Model):
    """A node has sockets that want a trainer's news. Trainer 0 stands for everybody's news."""

    entrenador = models.BigIntegerField()
    nodo = models.BigIntegerField()
    sello = models.BigIntegerField()  # Random, and new each time that a socket asks.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrenador", "nodo"], name="oyente_unico")]

    def __str__(self) -> str:
        return f"{self.entrenador} en {self.nodo}"


class Novedad(models.Model):
    """A change that a node has yet to tell. Triggers only insert here, so no writer waits."""

    entrenador = models.BigIntegerField()
    nodo = models.BigIntegerField()
    tema = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"{self.tema} de {self.entrenador}"


class EstadoDeArchivo(models.Model):
    """A data file as it was last read or written, which is how a hand edit is told from an export.

    A file with no row has never been loaded into this database, and is never overwritten.
    """

    nombre = models.CharField(max_length=40, primary_key=True)
    # A signature is a file's size and time of modification.
    firma = models.CharField(max_length=60, blank=True)
    # That of the export about to replace it, in case the process dies between the two steps.
    firma_prevista = models.CharField(max_length=60, blank=True)
    # The last export of a small file: what an edit is compared with. In the log, its last line.
    contenido = models.TextField(blank=True)
    # The log alone: its size in bytes, and the id of the last result in it.
    tamano = models.BigIntegerField(default=0)
    ultimo = models.BigIntegerField(default=0)
    # What the admin shows about the last edit.
    problemas = models.JSONField(default=list)
    avisos = models.JSONField(default=list)
    fecha = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.nombre


class VersionDeArchivo(models.Model):
    """A recent export of a small file. An editor may still have it open.

    A file of players' data is kept veiled, here and in `EstadoDeArchivo`: see `archivos.velo`.
    """

    archivo = models.CharField(max_length=40)
    version = models.CharField(max_length=12, blank=True)  # Empty if the file did not carry one.
    comprimido = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["archivo", "version"], name="version_unica")]

    def __str__(self) -> str:
        return f"{self.archivo} {self.version}"


class Custodia(models.Model):
    """Which data folder holds the files, when machines share a PostgreSQL database. One row."""

    carpeta = models.CharField(max_length=80, help_text="El contenido de su carpeta.id.")
    lugar = models.TextField()

    def __str__(self) -> str:
        return self.lugar


class FalloDeRespaldo(models.Model):
    """Why the last automatic backup failed. One row, or none if it was made."""

    fecha = models.DateTimeField()
    causa = models.TextField()

    def __str__(self) -> str:
        return self.causa
