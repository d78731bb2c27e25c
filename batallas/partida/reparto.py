"""Which node runs each battle."""

from collections.abc import Sequence

from batallas.partida.actas import Ubicacion
from nodos.cluster import Expulsado
from nodos.local import NodoLocal
from nucleo.bd import sql


def batallas_de(id: int) -> list[int]:
    return [
        f[0] for f in sql.filas("SELECT batalla_id FROM batallas_encurso WHERE nodo_id = %s", id)
    ]


def menos_cargado(preferidos: Sequence[int]) -> tuple[int, str]:
    """The node with fewest running battles. A tie goes to where the players are."""
    cargas = sql.filas(
        "SELECT (SELECT count(*) FROM batallas_encurso WHERE nodo_id = n.id), n.id, n.nombre"
        " FROM batallas_nodo n"
    )
    if not cargas:
        raise Expulsado
    _, id, nombre = min(cargas, key=lambda fila: (fila[0], -preferidos.count(fila[1]), fila[2]))
    return id, nombre


def adoptar(nodo_id: int) -> list[int]:
    """Take every battle whose node has gone."""
    adoptadas = sql.filas(
        "UPDATE batallas_encurso SET nodo_id = %s WHERE nodo_id IS NULL RETURNING batalla_id",
        nodo_id,
    )
    return [fila[0] for fila in adoptadas]


def despertar(nodo: NodoLocal, ubicacion: Ubicacion | None) -> None:
    """From a write transaction: have a battle start, or look again at who is connected."""
    if ubicacion and (dueno := ubicacion.nodo) is not None:
        nodo.base.tras_confirmar(lambda: nodo.red.enviar(dueno, "revisar", ubicacion.batalla))
