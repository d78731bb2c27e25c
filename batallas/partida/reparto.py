"""Which node runs each battle."""

from collections.abc import Sequence

from batallas import sentencias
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
