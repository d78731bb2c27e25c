"""Slow jobs: a queue in the database, and the workers that empty it.

Declare a job with `django_tasks.task`, and queue it with `encolar`, in the transaction that calls
for it. A job whose worker dies is run again, so its function must be safe to repeat. To write
to the database once, it returns a function: that runs in the transaction that ends the job, with
no lock but those it takes with `sql.bloquear`.

No job is stopped to make room for another. So cut long work into jobs of a second or two, each of
which queues the next from the function that it returns.

django-tasks-db keeps the queue. Its own worker leaves a killed worker's job running for ever, and
records a result whoever holds the job by then, so ours adds a lease.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.core.management import CommandError
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django_tasks import DEFAULT_TASK_QUEUE_NAME, TaskContext
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

registro = logging.getLogger(__name__)
Trabajo = DBTaskResult[..., Any]

COLA_COMUN = DEFAULT_TASK_QUEUE_NAME  # Any worker takes these, on any machine.
# A worker renews `started_at`, by the database's clock, for as long as it runs a job.
PLAZO = timedelta(seconds=30)
_SEGUNDOS_ENTRE_RENOVACIONES = 5
INTENTOS = 5  # After these, the job itself is taken for what kills its workers.
_MEMORIA = timedelta(days=7)
# Turns follow the time that each owner's jobs took in this long. Then their rows are deleted.
_MEMORIA_DE_LOS_TURNOS = timedelta(minutes=1)
_SEGUNDOS_DE_UNO_EN_CURSO = 2
_CANDIDATOS = 20  # Other workers may take the first few meanwhile.
_CERROJO = ["trabajos"]
_ALGUNO = f"""SELECT 1 FROM {DBTaskResult._meta.db_table}
    WHERE finished_at IS NULL AND queue_name IN (%s, %s) LIMIT 1"""


class Carga(NamedTuple):
    """Of the common queue."""

    esperan: int
    en_curso: dict[UUID, str]  # The name of each one's worker.


def encolar(tarea: Task[..., Any], *argumentos: Any, de: int | str) -> UUID:
    """Queue a job for its owner `de`: a trainer's id, or a name such as `tarea:7`.

    The next to run is the oldest of whichever owner has had least of the workers' time lately.
    """
    trabajo: Trabajo = tarea.enqueue(*argumentos).db_result  # type: ignore[attr-defined]
    _apuntar(trabajo, de=str(de))
    return trabajo.pk


def sigue(id: UUID) -> bool:
    """Whether that job waits or runs."""
    return bool(los_que_siguen([id]))


def los_que_siguen(ids: Collection[UUID]) -> set[UUID]:
    pendientes = DBTaskResult.objects.filter(pk__in=ids, finished_at=None)
    return set(pendientes.values_list("pk", flat=True))


def carga() -> Carga:
    comunes = DBTaskResult.objects.filter(queue_name=COLA_COMUN)
    en_curso = comunes.running().values_list("pk", "worker_ids")
    return Carga(comunes.ready().count(), {id: quienes[-1] for id, quienes in en_curso})


class Trabajador:
    """No two live workers may have one name, which is also that of a queue only this one reads."""

    def __init__(self, nombre: str) -> None:
        self.nombre = nombre
        self._colas = [COLA_COMUN, nombre]

    def hay_pendientes(self) -> bool:
        """An idle server asks twice a second, and the ORM takes far longer to say no."""
        return bool(sql.fila(_ALGUNO, *self._colas))

    def hace_falta(self) -> bool:
        """Whether it would find a job now. It only reads."""
        return self.hay_pendientes() and self._disponibles().exists()

    def hacer_uno(self) -> bool:
        """Run the next job. False if there was none."""
        ids = self._por_turno() if self.hay_pendientes() else []
        if not ids or not (trabajo := sql.escribir(partial(self._tomar, ids), de=_CERROJO)):
            return False
        inicio = time.monotonic()
        try:
            if len(trabajo.worker_ids) > INTENTOS:
                raise RuntimeError(f"Se interrumpió {INTENTOS} veces.")
            with _renovando(trabajo):
                valor = _llamar(trabajo)
                _cerrar(trabajo, partial(_rematar, trabajo, valor, time.monotonic() - inicio))
        except sql.AVERIAS:
            raise  # No fault of the job's, which is still to be done.
        except Exception as error:
            prevista = isinstance(error, ErrorDeJuego | CommandError)
            registro.error("Falló %s. %s", trabajo.task_path, error, exc_info=not prevista)
            _cerrar(trabajo, partial(trabajo.set_failed, error))
        return True

    def _disponibles(self) -> QuerySet[Trabajo]:
        """Those that wait, and those left by a silent worker or by a dead one of this name."""
        de_un_muerto = Q(started_at__lt=Now() - PLAZO) | Q(worker_ids__endswith=f'"{self.nombre}"]')
        todos = DBTaskResult.objects
        disponibles: QuerySet[Trabajo] = todos.ready() | todos.running().filter(de_un_muerto)
        return disponibles.filter(queue_name__in=self._colas)

    def _por_turno(self) -> list[UUID]:
        """Worked out before taking the write lock, which battles need."""
        esperan = list(self._disponibles().values_list("pk", "priority", "args_kwargs"))
        if len(esperan) > 1:
            gastado = _gastado()
            esperan.sort(key=lambda fila: (-fila[1], gastado[fila[2].get("de")]))
        return [id for id, _, _ in esperan[:_CANDIDATOS]]

    def _tomar(self, ids: list[UUID]) -> Trabajo | None:
        olvidados = Q(finished_at__lt=Now() - _MEMORIA) | Q(
            finished_at__lt=Now() - _MEMORIA_DE_LOS_TURNOS,
            status="SUCCESSFUL",
            args_kwargs__has_key="de",
        )
        DBTaskResult.objects.filter(olvidados).delete()
        for id in ids:
            if trabajo := self._disponibles().filter(pk=id).first():
                trabajo.claim(self.nombre)
                DBTaskResult.objects.filter(pk=id).update(started_at=Now())
                return trabajo
        return None


def sin_terminar(cola: str) -> QuerySet[Trabajo]:
    return DBTaskResult.objects.filter(queue_name=cola, finished_at=None)


def _apuntar(trabajo: Trabajo, **datos: object) -> None:
    """The table has no column for them, so they go beside the job's arguments."""
    DBTaskResult.objects.filter(pk=trabajo.pk).update(args_kwargs=trabajo.args_kwargs | datos)


def _gastado() -> Counter[str | None]:
    """Seconds, by owner."""
    todos, gastado = DBTaskResult.objects, Counter[str | None]()
    recientes = todos.running() | todos.filter(finished_at__gte=Now() - _MEMORIA_DE_LOS_TURNOS)
    for datos in recientes.values_list("args_kwargs", flat=True):
        gastado[datos.get("de")] += datos.get("segundos", _SEGUNDOS_DE_UNO_EN_CURSO)
    return gastado


def _llamar(trabajo: Trabajo) -> Any:
    pedido = trabajo.task_result
    contexto = [TaskContext(task_result=pedido)] if pedido.task.takes_context else []
    return pedido.task.call(*contexto, *pedido.args, **pedido.kwargs)


def _rematar(trabajo: Trabajo, valor: Any, segundos: float) -> None:
    _apuntar(trabajo, segundos=segundos)
    trabajo.set_successful(valor() if callable(valor) else valor)


def _cerrar(trabajo: Trabajo, anotar: Callable[[], None]) -> None:
    """A worker that froze may wake to find that another has taken its job. It writes nothing."""

    def si_sigue_siendo_suyo() -> None:
        actual = DBTaskResult.objects.running().filter(pk=trabajo.pk).first()
        if actual and actual.worker_ids == trabajo.worker_ids:
            anotar()

    sql.escribir(si_sigue_siendo_suyo, de=_CERROJO)


@contextmanager
def _renovando(trabajo: Trabajo) -> Iterator[None]:
    fin = threading.Event()

    def renovar() -> None:
        while not fin.wait(_SEGUNDOS_ENTRE_RENOVACIONES):
            with suppress(*sql.AVERIAS):
                DBTaskResult.objects.running().filter(pk=trabajo.pk).update(started_at=Now())
            sql.cerrar()

    threading.Thread(target=renovar, name="plazo", daemon=True).start()
    try:
        yield
    finally:
        fin.set()
