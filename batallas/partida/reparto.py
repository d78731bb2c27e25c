"""Which node runs each battle."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from batallas import propositos, sentencias
from batallas.models import EnCurso
from batallas.partida.actas import Ubicacion
from nodos.cluster import Expulsado
from nodos.local import NodoLocal


def menos_cargado(entrenadores: Sequence[int]) -> tuple[int, str]:
    """The node with fewest running battles. A tie goes to where those players are."""
    elegido = sentencias.menos_cargado(entrenadores)
    if elegido is None:
        raise Expulsado
    id, nombre = elegido
    return id, nombre


def despertar(nodo: NodoLocal, ubicacion: Ubicacion | None) -> None:
    """From a write transaction: have a battle start, or look again at who is connected."""
    if ubicacion and (dueno := ubicacion.nodo) is not None:
        nodo.base.tras_confirmar(lambda: nodo.red.enviar(dueno, "revisar", ubicacion.batalla))


def que_ceden(inscritos: Mapping[int, datetime]) -> list[Ubicacion]:
    """These trainers' running battles that give way to a tournament, given when each joined it.

    Joining it in mid-battle is no way out of a defeat.
    """
    suyas = EnCurso.objects.filter(
        batalla__puestos__entrenador__in=inscritos, batalla__proposito__in=propositos.que_ceden()
    ).values_list("pk", "nodo", "batalla__puestos__entrenador", "batalla__creada")
    return [Ubicacion(id, nodo) for id, nodo, quien, creada in suyas if creada >= inscritos[quien]]


def ceder(nodo: NodoLocal, ubicacion: Ubicacion) -> None:
    """Ask a battle to end void. Ask again while it runs: its node may die first."""
    if ubicacion.nodo is not None:
        nodo.red.enviar(ubicacion.nodo, "ceder", ubicacion.batalla)
