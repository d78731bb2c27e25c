"""How a game takes part in every node, without the node importing it.

An app subclasses `Servicio` in its `servicio.py`, and overrides what it needs. Each node makes one
instance when it joins the cluster.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple

from nodos.local import NodoLocal
from nodos.presencias import Direccion

_SEGUNDOS_ENTRE_PURGAS = 60
_FILAS_POR_PURGA = 200
_PAUSA_ENTRE_LOTES = 0.05


class Tarea(NamedTuple):
    """Work that each node repeats. It must be brief, and safe to run on several nodes at once.

    While nobody is connected to any node, it runs every 10 seconds at most: see `pide_vigilia`.
    """

    segundos: float
    funcion: Callable[[], Awaitable[object]]


def purga(nodo: NodoLocal, borrar: Callable[[int], int]) -> Tarea:
    """Delete old rows in small batches. `borrar` takes at most how many, and says how many went."""

    async def purgar() -> None:
        lote = partial(borrar, _FILAS_POR_PURGA)
        while await nodo.base.escribir(lote, de=["purga"]) == _FILAS_POR_PURGA:
            await asyncio.sleep(_PAUSA_ENTRE_LOTES)

    return Tarea(_SEGUNDOS_ENTRE_PURGAS, purgar)


class Servicio:
    def __init_subclass__(cls) -> None:
        SERVICIOS.append(cls)

    def __init__(self, nodo: NodoLocal) -> None:
        self.nodo = nodo

    # These run inside a write transaction, which may be tried again. They touch only the database,
    # and leave the rest to `nodo.base.tras_confirmar`. It has the lock of the trainer it names,
    # if any: call `sql.bloquear` or `sql.bloquear_todo` before touching more.

    def al_entrar(self, entrenador_id: int, direccion: Direccion) -> None:
        """A trainer opens a session on this node, or moves theirs here."""

    def al_salir(self, entrenador_id: int) -> None:
        """A trainer signs out or closes their socket. Not called when their node dies."""

    def al_latir(self) -> None:
        """On each heartbeat, once the nodes that stopped beating have been deleted."""

    def pide_vigilia(self) -> bool:
        """Whether its tasks must keep their pace though nobody is connected."""
        return False

    # These run on the event loop.

    async def al_arrancar(self) -> None:
        """The node has joined the cluster, and takes no players yet."""

    def al_caer_un_nodo(self) -> None:
        """Another node has left the cluster, and its players are cut off."""

    async def guardar_pendientes(self) -> None:
        """Write what is held in memory: a socket has closed, or the node is about to stop."""

    def tareas(self) -> Iterable[Tarea]:
        return ()


SERVICIOS: list[type[Servicio]] = []
