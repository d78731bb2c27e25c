"""Which node runs each battle."""

from collections.abc import Collection, Sequence

from batallas import propositos, sentencias
from batallas.models import EnCurso
from batallas.partida.actas import Ubicacion
from nodos.cluster import Expulsado
from nodos.local import NodoLocal


def menos_cargado(preferidos: Sequence[int]) -> tuple[int, str]:
    """The node with fewest running battles. A tie goes to where the players are."""
    cargas = sentencias.cargas()
    if not cargas:
        raise Expulsado
    _, id, nombre = min(cargas, key=lambda fila: (fila[0], -preferidos.count(fila[1]), fila[2]))
    return id, nombre


def despertar(nodo: NodoLocal, ubicacion: Ubicacion | None) -> None:
    """From a write transaction: have a battle start, or look again at who is connected."""
    if ubicacion and (dueno := ubicacion.nodo) is not None:
        nodo.base.tras_confirmar(lambda: nodo.red.enviar(dueno, "revisar", ubicacion.batalla))


def que_ceden(entrenadores: Collection[int]) -> list[Ubicacion]:
    """These trainers' running battles whose purpose gives way to a tournament."""
    suyas = EnCurso.objects.filter(
        batalla__puestos__entrenador__in=entrenadores, batalla__proposito__in=propositos.que_ceden()
    )
    return [Ubicacion(*fila) for fila in suyas.values_list("pk", "nodo")]


def ceder(nodo: NodoLocal, ubicacion: Ubicacion) -> None:
    """Ask a battle to end void. Ask again while it runs: its node may die first."""
    if ubicacion.nodo is not None:
        nodo.red.enviar(ubicacion.nodo, "ceder", ubicacion.batalla)
