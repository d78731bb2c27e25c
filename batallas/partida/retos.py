"""Ending a challenge, so that the side that did not end it is always told.

Call these inside a node's write transaction.
"""

from collections.abc import Callable

from batallas import sentencias
from batallas.models import Reto
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.rivales import EventoReto

Avisar = Callable[[int, Evento], None]


def evento(
    reto: Reto, suceso: str, usuario: str, *, revancha: bool = False, segundos: int = 0
) -> EventoReto:
    return {
        "evento": "reto",
        "suceso": suceso,
        "usuario": usuario,
        "revancha": revancha,
        "segundos": segundos,
        "variante": reto.variante,
    }


def retirar(avisar: Avisar, *retadores: int) -> bool:
    """Withdraw their challenges, and say if there were any. One between two of them is no news."""
    if not sentencias.retan(retadores):
        return False
    for reto in Reto.objects.filter(pk__in=retadores).select_related("retador"):
        if reto.retado_id not in retadores:
            avisar(reto.retado_id, evento(reto, "retirado", reto.retador.username))
        reto.delete()
    return True


def rechazar(avisar: Avisar, reto: Reto) -> None:
    avisar(reto.retador_id, evento(reto, "rechazado", reto.retado.username))
    reto.delete()


def caducar(avisar: Avisar, reto: Reto) -> None:
    avisar(reto.retador_id, evento(reto, "caducado", reto.retado.username))
    retirar(avisar, reto.retador_id)
