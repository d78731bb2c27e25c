"""What the parts of one node share: its identity, the database, the network, and its own health."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any, TypeVar, cast

import orjson

from nodos.cluster import SEGUNDOS_POR_LATIDO_EN_REPOSO, Expulsado, Miembro
from nodos.presencias import Direccion, direccion_de
from nodos.red import SILENCIO_TOLERADO, Red
from nucleo.bd.cola import ColaDeEscritura
from nucleo.bd.sql import AVERIAS
from nucleo.carril import Carril
from nucleo.mensajes.eventos import Evento

registro = logging.getLogger(__name__)
_T = TypeVar("_T")
_ECO_TOLERADO = 0.5
_PETICIONES_POR_PASADA = 16
_SEGUNDOS_DE_SUSPENSION = 10


class NodoLocal:
    def __init__(self, nombre: str, url: str, base: ColaDeEscritura) -> None:
        self.id = secrets.randbits(62)
        self.nombre = nombre
        self.url = url
        self.base = base
        self.red = Red(self.id)
        self.bucle = asyncio.get_running_loop()
        # Every request but a choice passes through here, so a crowd cannot fill a pass of the loop.
        self.entrada = Carril(_PETICIONES_POR_PASADA, self.bucle.time)
        self.salida = Carril(1, self.bucle.time)  # Large replies take turns to leave.
        self.miembros: dict[int, Miembro] = {}
        self.partes: dict[type, object] = {}
        self._cerrado = False
        self._averia = -math.inf
        self._ultimo_latido = self.bucle.time()
        self._desfase = time.time() - self.bucle.time()
        self._siguiente_latido = asyncio.Event()
        self._tareas: set[asyncio.Task[Any]] = set()

    def lanzar(self, trabajo: Coroutine[Any, Any, Any]) -> None:
        """Run it in the background, as the node's own work, until it ends or the node does."""
        tarea = self.bucle.create_task(trabajo, context=Context())
        self._tareas.add(tarea)
        tarea.add_done_callback(self._tareas.discard)
        if self._cerrado:  # A commit's effects can come after the node has stopped.
            tarea.cancel()

    def cerrar(self) -> None:
        self._cerrado = True
        self.red.cerrar()
        for tarea in self._tareas:
            tarea.cancel()

    def parte(self, clase: type[_T]) -> _T:
        """This node's `Sesiones`, or one of its services."""
        return cast(_T, self.partes[clase])

    # Talking to players, on whatever node they are.

    def enviar(self, direccion: Direccion, evento: Evento) -> None:
        self.red.enviar(direccion.nodo, "evento", direccion.conexion, orjson.dumps(evento))

    def avisar(self, entrenador_id: int, evento: Evento) -> None:
        """From a write transaction: send an event after the commit, if the trainer is online."""
        self.avisar_en(direccion_de(entrenador_id), evento)

    def avisar_en(self, direccion: Direccion | None, evento: Evento) -> None:
        """`avisar`, for a caller that has already read where the trainer is."""
        if direccion:
            self.base.tras_confirmar(lambda: self.enviar(direccion, evento))

    # A server fault never costs a player, so the node keeps track of its own.

    @property
    def ultima_averia(self) -> float:
        """The last moment at which a player may have been unable to play through our fault."""
        if self.latido_atrasado or self.estuvo_suspendido:
            return self.bucle.time()
        return max(self._averia, self.red.ultima_averia)

    @property
    def estuvo_suspendido(self) -> bool:
        """While the machine sleeps the loop's clock stops, so only the calendar shows it."""
        return time.time() - self.bucle.time() - self._desfase > _SEGUNDOS_DE_SUSPENSION

    @property
    def latido_atrasado(self) -> bool:
        """If so, this node may have been frozen, and another may own its battles now."""
        return self.bucle.time() - self._ultimo_latido > SILENCIO_TOLERADO

    @property
    def segundos_sin_escribir(self) -> float:
        return max(0.0, self.bucle.time() - self._ultimo_latido)

    async def esperar_a_alguien(self, segundos: float) -> None:
        """At most that long, and only while the whole cluster rests."""
        if segundos > 0 and not self.red.despierta.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(segundos):
                    await self.red.despierta.wait()

    async def reposar(self) -> None:
        """The long pause between two heartbeats, which makes neither of them late."""
        self._ultimo_latido += SEGUNDOS_POR_LATIDO_EN_REPOSO
        await self.esperar_a_alguien(SEGUNDOS_POR_LATIDO_EN_REPOSO)
        self._ultimo_latido = min(self._ultimo_latido, self.bucle.time())

    async def esperar_un_latido(self) -> None:
        """Wait for the next heartbeat. If that finds the node expelled, the caller is cancelled."""
        await self._siguiente_latido.wait()

    def anotar_latido(self, empezo: float | None) -> None:
        """`empezo` is when a successful heartbeat was queued, and None after a failed one."""
        if empezo is None or self.latido_atrasado:
            self._averia = self.bucle.time()
        if not self.estuvo_suspendido:  # Small corrections of the date do not add up.
            self._desfase = time.time() - self.bucle.time()
        if empezo is not None:
            self._ultimo_latido = empezo
        if empezo is None or not self.latido_atrasado:
            self._siguiente_latido.set()
            self._siguiente_latido = asyncio.Event()

    async def comprobar_la_red(self, desde: float) -> None:
        """Wait until all that other nodes sent before now has arrived. Being late is a fault."""
        ecos = [self.red.pedir(id, "eco") for id in self.miembros if id != self.id]
        await asyncio.gather(*ecos, return_exceptions=True)
        if self.bucle.time() - desde > _ECO_TOLERADO:
            self._averia = self.bucle.time()


async def intentar(tarea: Callable[[], Awaitable[object]]) -> None:
    """Run background work whose failure must not stop the node."""
    try:
        await tarea()
    except (Expulsado, *AVERIAS):
        pass  # The heartbeat meets the same, and deals with it.
    except Exception:
        registro.exception("Falló una tarea periódica del nodo.")
