"""Who is alive, in the database: registering, heartbeats, expulsion and adoption."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from batallas import models
from nucleo import sql

SEGUNDOS_POR_LATIDO = 0.5
# Counted in the observer's own heartbeats, not in seconds. So clocks need not agree, and a
# database that stalls everyone at once makes nobody look dead.
LATIDOS_PARA_EXPULSAR = 6


class Expulsado(Exception):
    """The cluster gave this node up for dead."""


class Miembro(NamedTuple):
    id: int
    nombre: str
    url: str
    latidos: int


@dataclass(frozen=True)
class Latido:
    miembros: dict[int, Miembro]
    adoptadas: list[int]


class Sospechas:
    """Counts how many of our heartbeats each other node has let pass without one of its own."""

    def __init__(self) -> None:
        self._vistos: dict[int, tuple[int, int]] = {}

    def observar(self, miembros: Sequence[Miembro]) -> list[Miembro]:
        """The members that have now been still for too long."""
        antes, self._vistos = self._vistos, {}
        for miembro in miembros:
            latidos, quieto = antes.get(miembro.id, (None, 0))
            self._vistos[miembro.id] = (
                miembro.latidos,
                quieto + 1 if latidos == miembro.latidos else 0,
            )
        return [m for m in miembros if self._vistos[m.id][1] >= LATIDOS_PARA_EXPULSAR]


def inscribir(id: int, nombre: str, url: str) -> None:
    """A name is one process, so its earlier life is over."""
    dar_de_baja([nombre])
    models.Nodo.objects.create(id=id, nombre=nombre, url=url)


def dar_de_baja(nombres: Sequence[str]) -> None:
    """Deleting the row leaves the node's battles without an owner, and its players cut off."""
    models.Nodo.objects.filter(nombre__in=nombres).delete()


def retirar(id: int) -> None:
    models.Nodo.objects.filter(pk=id).delete()


def latir(id: int, sospechosos: Sequence[Miembro]) -> Latido:
    if not sql.ejecutar("UPDATE batallas_nodo SET latidos = latidos + 1 WHERE id = %s", id):
        raise Expulsado
    for sospechoso in sospechosos:
        models.Nodo.objects.filter(pk=sospechoso.id, latidos=sospechoso.latidos).delete()
    adoptadas = sql.filas(
        "UPDATE batallas_encurso SET nodo_id = %s WHERE nodo_id IS NULL RETURNING batalla_id", id
    )
    return Latido({m.id: m for m in miembros()}, [fila[0] for fila in adoptadas])


def miembros() -> list[Miembro]:
    filas = sql.filas("SELECT id, nombre, url, latidos FROM batallas_nodo ORDER BY nombre")
    return [Miembro(*fila) for fila in filas]


def exigir_vivo(id: int) -> None:
    if not sql.fila("SELECT 1 FROM batallas_nodo WHERE id = %s", id):
        raise Expulsado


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
