"""What the parts of one node share: its identity, the database, the wire, and its own health."""

import asyncio
import math
import secrets
from collections.abc import Coroutine
from typing import Any

import orjson

from batallas import actas
from batallas.actas import Direccion, Ubicacion
from batallas.nodo.cluster import Miembro
from batallas.nodo.red import SILENCIO_TOLERADO, Red
from nucleo.base import Base
from nucleo.comandos import Datos

_ECO_TOLERADO = 0.5


class Contexto:
    def __init__(self, nombre: str, url: str, base: Base) -> None:
        self.id = secrets.randbits(62)
        self.nombre = nombre
        self.url = url
        self.base = base
        self.red = Red(self.id)
        self.bucle = asyncio.get_running_loop()
        self.miembros: dict[int, Miembro] = {}
        self._averia = -math.inf
        self._ultimo_latido = self.bucle.time()
        self._siguiente_latido = asyncio.Event()
        self._tareas: set[asyncio.Task[Any]] = set()

    def lanzar(self, trabajo: Coroutine[Any, Any, Any]) -> None:
        """Run it in the background, until it ends or the node does."""
        tarea = self.bucle.create_task(trabajo)
        self._tareas.add(tarea)
        tarea.add_done_callback(self._tareas.discard)

    def cerrar(self) -> None:
        self.red.cerrar()
        for tarea in self._tareas:
            tarea.cancel()

    # Talking to players and battles, wherever they are.

    def mostrar(
        self, direccion: Direccion, evento: Datos, batalla: int = 0, turno: int = 0
    ) -> None:
        """Send an event now. With `batalla`, it is the player's own, and `turno` 0 is its end."""
        self.red.enviar(
            direccion.nodo, "evento", direccion.conexion, orjson.dumps(evento), batalla, turno
        )

    def avisar(self, entrenador_id: int, evento: Datos) -> None:
        """From a write transaction: send an event after the commit, if the trainer is online."""
        if direccion := actas.direccion_de(entrenador_id):
            self.base.tras_confirmar(lambda: self.mostrar(direccion, evento))

    def despertar(self, ubicacion: Ubicacion | None) -> None:
        """From a write transaction: have a battle start, or look again at who is connected."""
        if ubicacion and (nodo := ubicacion.nodo) is not None:
            self.base.tras_confirmar(lambda: self.red.enviar(nodo, "revisar", ubicacion.batalla))

    # A server fault never costs a player, so the node keeps track of its own.

    @property
    def ultima_averia(self) -> float:
        """The last moment at which a player may have been unable to play through our fault."""
        if self.en_duda:
            return self.bucle.time()
        return max(self._averia, self.red.ultima_averia)

    @property
    def en_duda(self) -> bool:
        """No heartbeat lately: this node may have been frozen and replaced without knowing it."""
        return self.bucle.time() - self._ultimo_latido > SILENCIO_TOLERADO

    async def salir_de_dudas(self) -> None:
        """Wait for the next heartbeat. If that finds the node expelled, the caller is cancelled."""
        await self._siguiente_latido.wait()

    def anotar_latido(self, empezo: float | None) -> None:
        """`empezo` is when a successful heartbeat was queued, and None after a failed one."""
        if empezo is None or self.en_duda:
            self._averia = self.bucle.time()
        if empezo is not None:
            self._ultimo_latido = empezo
        if empezo is None or not self.en_duda:
            self._siguiente_latido.set()
            self._siguiente_latido = asyncio.Event()

    async def comprobar_la_red(self, desde: float) -> None:
        """Wait until all that other nodes sent before now has arrived. Being late is a fault."""
        ecos = [self.red.pedir(id, "eco") for id in self.miembros if id != self.id]
        await asyncio.gather(*ecos, return_exceptions=True)
        if self.bucle.time() - desde > _ECO_TOLERADO:
            self._averia = self.bucle.time()
