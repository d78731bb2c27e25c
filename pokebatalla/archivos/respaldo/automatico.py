"""The backups that nobody asks for: after changes, at a stop and before a migration."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.core.management import CommandError
from django.utils import timezone
from django_tasks import TaskContext, task

from nucleo import trabajos
from nucleo.bd import sql
from nucleo.models import FalloDeRespaldo
from pokebatalla.archivos import averias
from pokebatalla.archivos.respaldo import crear, deposito, regreso

registro = logging.getLogger(__name__)
# With time left, within the hour, to make the backup and to try again.
PAUSA = timedelta(minutes=45)
REINTENTO = timedelta(minutes=5)


class Agenda:
    """Says when a running server is due a backup, and queues it for that machine's worker."""

    def __init__(self, cola: str, reloj: Callable[[], datetime] = timezone.now) -> None:
        self._cola, self._reloj = cola, reloj
        self._mirada, self._espera = reloj(), timedelta()
        self._encargado = False

    def mirar(self) -> None:
        ahora = self._reloj()
        if timedelta() <= ahora - self._mirada < self._espera:  # The clock may have been set back.
            return
        self._mirada, self._espera = ahora, REINTENTO
        _podar(ahora)
        fechas = [crear.nacimiento(), *(respaldo.fecha for respaldo in _de_esta_base())]
        edad = min((ahora - fecha for fecha in fechas if fecha <= ahora), default=PAUSA)
        if edad < PAUSA:
            self._espera, self._encargado = PAUSA - edad, False
        elif (huella := _huella_si_se_puede()) and _ya_esta(huella):
            self._espera, self._encargado = PAUSA, False
        else:
            self._encargar(huella)

    def _encargar(self, huella: str) -> None:
        pendientes = trabajos.sin_terminar(self._cola)
        en_marcha = pendientes.filter(started_at__gt=timezone.now() - trabajos.PLAZO).exists()
        if self._encargado and not en_marcha and not FalloDeRespaldo.objects.exists():
            _anotar("El proceso que hace los respaldos no termina. Mira el registro del servidor.")
        if not pendientes.exists():
            respaldo_periodico.using(queue_name=self._cola).enqueue(huella)
        self._encargado = True


@task(takes_context=True, priority=100)
def respaldo_periodico(context: TaskContext, huella: str = "") -> str:
    """Its file's name. A second run of one job finds the first's file, and makes no other.

    `huella` is the digest that called for it, which takes a read of every table.
    """
    id = context.task_result.id
    with crear.turno():
        hecho = next((r.ruta for r in deposito.listar() if r.trabajo == id), None)
        ruta = hecho or _si_cambio(id, huella)
    return ruta.name if ruta else ""


def al_terminar() -> None:
    """For a server that stops, or a command that changed a stopped one. A failure is only told."""
    try:
        if ruta := _si_cambio():
            registro.info("Respaldo guardado en %s", ruta)
    except CommandError as error:
        registro.error("%s", error)


def antes_de_migrar() -> None:
    if not crear.hay_datos():
        return
    try:
        ruta = crear.respaldar(motivo=deposito.POR_MIGRACION)
    except (CommandError, *averias.AVERIAS) as error:
        raise CommandError(
            f"No se actualiza la base de datos sin un respaldo, y no se pudo hacer. {_causa(error)}"
        ) from error
    _podar(timezone.now())
    registro.info(
        "Se actualiza la base de datos. Si vuelves a la versión anterior, déjala como estaba:\n%s",
        regreso.ordenes(ruta),
    )


def _si_cambio(trabajo: str = "", huella: str = "") -> Path | None:
    ruta = None
    try:
        if not crear.hay_datos():
            return None
        with crear.turno():
            # Taken first: whatever changes during the copy counts as a change still to be saved.
            if not _ya_esta(huella := huella or crear.huella()):
                ruta = crear.respaldar(motivo=deposito.POR_CAMBIOS, huella=huella, trabajo=trabajo)
    except (CommandError, *averias.AVERIAS) as error:
        _anotar(causa := _causa(error))
        raise CommandError(f"No se pudo hacer el respaldo automático. {causa}") from error
    _anotar("")
    _podar(timezone.now())
    return ruta


def _de_esta_base() -> list[deposito.Respaldo]:
    base = crear.nacimiento().isoformat()
    return [r for r in deposito.listar() if r.motivo == deposito.POR_CAMBIOS and r.base == base]


def _ya_esta(huella: str) -> bool:
    """In the last backup, which is the one that is kept and offered. A change may be undone."""
    ultimo = next((r for r in _de_esta_base() if r.fecha <= timezone.now()), None)
    return ultimo is not None and ultimo.huella == huella


def _huella_si_se_puede() -> str:
    with suppress(*averias.AVERIAS):  # The backup meets the same fault, and reports it.
        return crear.huella()
    return ""


def _podar(ahora: datetime) -> None:
    for respaldo in deposito.sobrantes(deposito.listar(), ahora):
        try:
            respaldo.ruta.unlink(missing_ok=True)
        except OSError as error:
            registro.error("No se pudo borrar un respaldo viejo. %s", averias.explicar(error))


def _causa(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{averias.explicar(error)} O elige otra carpeta con POKEBATALLA_RESPALDOS."
    return str(error) if isinstance(error, CommandError) else averias.explicar(error)


def _anotar(causa: str) -> None:
    """For teachers and admins to see. No cause withdraws the warning."""

    def escribir() -> None:
        FalloDeRespaldo.objects.all().delete()
        if causa:
            FalloDeRespaldo.objects.create(fecha=timezone.now(), causa=causa)

    with suppress(*sql.AVERIAS):
        if causa or FalloDeRespaldo.objects.exists():
            sql.escribir(escribir, de=["respaldo"])
