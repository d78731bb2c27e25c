"""Slow jobs: a queue in the database, and the workers that empty it.

Declare a job with `django_tasks.task`, and queue it with its `enqueue`, in the transaction that
calls for it. A job whose worker dies is run again, so its function must be safe to repeat. To write
to the database once, it returns a function: that runs in the transaction that ends the job, with
no lock but those it takes with `sql.bloquear`.

django-tasks-db keeps the queue. Its own worker leaves a killed worker's job running for ever, and
records a result whoever holds the job by then, so ours adds a lease.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django_tasks import DEFAULT_TASK_QUEUE_NAME, TaskContext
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
_CERROJO = ["trabajos"]
_ALGUNO = f"""SELECT 1 FROM {DBTaskResult._meta.db_table}
    WHERE finished_at IS NULL AND queue_name IN (%s, %s) LIMIT 1"""


class Trabajador:
    """No two live workers may have one name, which is also that of a queue only this one reads."""

    def __init__(self, nombre: str) -> None:
        self.nombre = nombre
        self._colas = [COLA_COMUN, nombre]

    def hace_falta(self) -> bool:
        """Whether it would find a job now. It only reads."""
        # An idle server asks every second, and the ORM takes far longer to say no.
        return bool(sql.fila(_ALGUNO, *self._colas)) and self._disponibles().exists()

    def hacer_uno(self) -> bool:
        """Run the next job. False if there was none."""
        if not self.hace_falta() or not (trabajo := sql.escribir(self._tomar, de=_CERROJO)):
            return False
        try:
            if len(trabajo.worker_ids) > INTENTOS:
                raise RuntimeError(f"Se interrumpió {INTENTOS} veces.")
            with _renovando(trabajo):
                valor = _llamar(trabajo)
                _cerrar(trabajo, partial(_rematar, trabajo, valor))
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

    def _tomar(self) -> Trabajo | None:
        DBTaskResult.objects.filter(finished_at__lt=Now() - _MEMORIA).delete()
        if trabajo := self._disponibles().first():
            trabajo.claim(self.nombre)
            DBTaskResult.objects.filter(pk=trabajo.pk).update(started_at=Now())
        return trabajo


def sin_terminar(cola: str) -> QuerySet[Trabajo]:
    return DBTaskResult.objects.filter(queue_name=cola, finished_at=None)


def _llamar(trabajo: Trabajo) -> Any:
    pedido = trabajo.task_result
    contexto = [TaskContext(task_result=pedido)] if pedido.task.takes_context else []
    return pedido.task.call(*contexto, *pedido.args, **pedido.kwargs)


def _rematar(trabajo: Trabajo, valor: Any) -> None:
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
