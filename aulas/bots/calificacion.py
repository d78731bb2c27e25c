"""Marking a hand-in on the server: a chain of short jobs, each of which saves what it played."""

from collections.abc import Callable
from dataclasses import replace

from django_tasks import task

from aulas.bots import codigo, encargos
from aulas.models import Encargo, Entrega, Liga
from batallas.bots import DIFICULTADES
from nucleo import trabajos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from taller import notas, parecido
from taller.balance import Balance
from taller.partidas import Reglas


def empezar(entrega: Entrega) -> None:
    """Save it with no mark, and have it marked. Hold its task's lock."""
    entrega.balance, entrega.calificada, entrega.huella = None, False, ""
    entrega.save()
    seguir(entrega)


def seguir(entrega: Entrega) -> None:
    """A hand-in has one chain of jobs, however often it is replaced."""
    if not entrega.calificada and sin_trabajo(entrega):
        _encolar(entrega)


def sin_trabajo(fila: Entrega | Liga) -> bool:
    if fila.trabajo and trabajos.sigue(fila.trabajo):
        return False
    # Its job may have ended, and queued the next, since the row was read.
    return type(fila).objects.filter(pk=fila.pk, trabajo=fila.trabajo).exists()


def total(encargo: Encargo) -> int:
    return len(DIFICULTADES) * encargo.partidas


def con_caja(reglas: Reglas) -> Reglas:
    from taller.caja import construccion  # It brings wasmtime, which only a worker needs.

    return replace(reglas, caja=construccion.preparar())


@task
def calificar(entrega_id: int) -> Callable[[], None] | None:
    pendientes = Entrega.objects.filter(pk=entrega_id, calificada=False).select_related("encargo")
    if (leida := pendientes.first()) is None:
        return None
    encargo, bot = leida.encargo, codigo.bot(notas.NOMBRE_DEL_BOT, leida.codigo)
    balance, averia = Balance.leer(leida.balance or {}), ""
    try:
        balance.avanzar(bot, encargo.partidas, con_caja(encargos.reglas(encargo, encargo.semilla)))
    except ErrorDeJuego as error:
        averia = error.mensaje
    cambios = {"balance": balance.datos()}
    if terminada := balance.jugadas == total(encargo):
        cambios |= {"calificada": True, "huella": parecido.huella(bot)}

    def guardar() -> None:
        sql.bloquear(encargos.cerrojo(encargo.pk))
        if (actual := pendientes.all().first()) is None:
            return
        if averia:
            pendientes.update(averia=averia)
        elif _lo_que_se_juega(actual) != _lo_que_se_juega(leida):
            _encolar(actual)
        else:
            pendientes.update(**cambios, trabajo=None)
            if not terminada:
                _encolar(actual)

    return guardar


def _lo_que_se_juega(entrega: Entrega) -> object:
    return entrega.codigo, entrega.balance, entrega.encargo.semilla


def _encolar(entrega: Entrega) -> None:
    entrega.trabajo = trabajos.encolar(
        calificar, entrega.pk, de=encargos.cerrojo(entrega.encargo_id)
    )
    Entrega.objects.filter(pk=entrega.pk).update(trabajo=entrega.trabajo, averia="")
