"""Who is alive, in the database: registering, heartbeats and expulsion."""

from collections.abc import Sequence
from typing import NamedTuple

from nodos import models, presencias

SEGUNDOS_POR_LATIDO = 0.5
# Counted in the observer's own heartbeats, not in seconds. So clocks need not agree, and a
# database that stalls everyone at once makes nobody look dead.
LATIDOS_PARA_EXPULSAR = 6
# While nobody is there, a node beats less often, and most of its heartbeats only read. The pause is
# shorter than an expulsion takes, so a node that Redis fails to wake still answers in time.
SEGUNDOS_POR_LATIDO_EN_REPOSO = 2
SEGUNDOS_SIN_ESCRIBIR_EN_REPOSO = 10


class Expulsado(Exception):
    """The cluster gave this node up for dead."""


class Miembro(NamedTuple):
    id: int
    nombre: str
    url: str
    latidos: int


class Sospechas:
    """Counts how many of our heartbeats each other node has let pass without one of its own."""

    def __init__(self) -> None:
        self._vistos: dict[int, tuple[int, int]] = {}

    def nos_esperan(self, miembros: Sequence[Miembro]) -> bool:
        """Whether a node is new, or has written twice since we did and so counts our silence."""
        return any(
            m.id not in self._vistos or m.latidos - self._vistos[m.id][0] >= 2 for m in miembros
        )

    def observar(self, miembros: Sequence[Miembro], *, en_reposo: bool = False) -> list[Miembro]:
        """After each heartbeat that we write: the members that have been still for too long."""
        antes, self._vistos = {} if en_reposo else self._vistos, {}
        for miembro in miembros:
            latidos, quieto = antes.get(miembro.id, (None, 0))
            self._vistos[miembro.id] = (
                miembro.latidos,
                quieto + 1 if latidos == miembro.latidos else 0,
            )
        return [m for m in miembros if self._vistos[m.id][1] >= LATIDOS_PARA_EXPULSAR]


def inscribir(id: int, nombre: str, url: str) -> None:
    """A name is one process, so an earlier node of that name has ended."""
    dar_de_baja([nombre])
    models.Nodo.objects.create(id=id, nombre=nombre, url=url)


def dar_de_baja(nombres: Sequence[str]) -> None:
    """Deleting the row leaves the node's battles without an owner, and its players cut off."""
    models.Nodo.objects.filter(nombre__in=nombres).delete()


def retirar(id: int) -> None:
    models.Nodo.objects.filter(pk=id).delete()


def renovar(id: int, sospechosos: Sequence[Miembro]) -> dict[int, Miembro]:
    """Write a heartbeat, delete the suspects that have still not beaten, and list who is left."""
    if not presencias.latir(id):
        raise Expulsado
    for sospechoso in sospechosos:
        models.Nodo.objects.filter(pk=sospechoso.id, latidos=sospechoso.latidos).delete()
    return {m.id: m for m in miembros()}


def miembros() -> list[Miembro]:
    return [Miembro(*fila) for fila in presencias.nodos()]


def exigir_vivo(id: int) -> None:
    if not presencias.vive(id):
        raise Expulsado
