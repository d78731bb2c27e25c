"""One life of a node: from registering in the cluster until it stops or is given up for dead."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from batallas import rivales, salas
from batallas.nodo import cluster
from batallas.nodo.cluster import SEGUNDOS_POR_LATIDO, Latido, Miembro
from batallas.nodo.contexto import Contexto
from batallas.nodo.porteria import Porteria
from batallas.nodo.supervisor import Supervisor
from entrenadores import intentos, recibos
from nucleo.base import AVERIAS, Base

registro = logging.getLogger(__name__)
_SEGUNDOS_ENTRE_CONCILIACIONES = 2
_SEGUNDOS_ENTRE_PURGAS = 60


class Vida:
    def __init__(self, nombre: str, url: str, base: Base) -> None:
        self.nodo = Contexto(nombre, url, base)
        self.supervisor = Supervisor(self.nodo)
        self.porteria = Porteria(self.nodo)
        self._sospechas = cluster.Sospechas()
        self._sospechosos: list[Miembro] = []

    async def nacer(self) -> None:
        nodo = self.nodo
        await nodo.base.escribir(partial(cluster.inscribir, nodo.id, nodo.nombre, nodo.url))
        await self._latir()
        nodo.lanzar(_cada(SEGUNDOS_POR_LATIDO, self._atender_las_esperas))
        nodo.lanzar(_cada(_SEGUNDOS_ENTRE_CONCILIACIONES, self._conciliar))
        nodo.lanzar(_cada(_SEGUNDOS_ENTRE_PURGAS, partial(nodo.base.escribir, _purgar)))

    async def vivir(self) -> None:
        """Beat until cancelled, or raise `Expulsado`.

        A node that alone has lost the database cannot read there that it was replaced. It must
        hear it from the others, and let its players go while they still have time to move.
        """
        latidos = asyncio.create_task(self._latir_sin_fin())
        try:
            await asyncio.wait(
                [latidos, self.nodo.red.expulsada], return_when=asyncio.FIRST_COMPLETED
            )
            if latidos.done():
                latidos.result()
            raise cluster.Expulsado
        finally:
            latidos.cancel()

    async def _latir_sin_fin(self) -> None:
        avisado = False
        while True:
            await asyncio.sleep(0 if self.nodo.en_duda else SEGUNDOS_POR_LATIDO)
            try:
                await self._latir()
                avisado = False
            except AVERIAS as error:
                if not avisado:
                    avisado = True
                    registro.error("No se puede escribir en la base de datos: %s", error)
                self.nodo.anotar_latido(None)
                self.nodo.red.latir(self.nodo.miembros)
                await asyncio.sleep(SEGUNDOS_POR_LATIDO)

    def morir(self) -> None:
        self.porteria.cerrar()
        self.nodo.cerrar()

    async def retirarse(self) -> None:
        """Hand this node's battles to the others now, and not when they miss its heartbeat."""
        with suppress(*AVERIAS):
            await self.porteria.guardar_acuses()
            await self.nodo.base.escribir(partial(cluster.retirar, self.nodo.id))

    async def _latir(self) -> None:
        nodo = self.nodo
        # Taken first: a node that is born while the query runs must not look as if it had died.
        empezo, conocidos = nodo.bucle.time(), nodo.red.vecinos
        latido = await nodo.base.escribir(partial(cluster.latir, nodo.id, self._sospechosos))
        nodo.anotar_latido(empezo)
        self._sospechosos = self._sospechas.observar(list(latido.miembros.values()))
        self._asumir(latido, muertos=conocidos - latido.miembros.keys())

    def _asumir(self, latido: Latido, muertos: set[int]) -> None:
        nodo = self.nodo
        for muerto in muertos:
            nodo.red.olvidar(muerto)
            if muerto in nodo.miembros:
                registro.warning("%s: %s ya no está.", nodo.nombre, nodo.miembros[muerto].nombre)
        nodo.miembros = latido.miembros
        nodo.red.latir(nodo.miembros)
        if muertos:
            self.supervisor.revisar_todas()
        if muertos or latido.adoptadas:
            nodo.lanzar(_intentar(self.porteria.reenviar_finales))
        for batalla_id in latido.adoptadas:
            self.supervisor.atender(batalla_id, adoptada=True)
        if latido.adoptadas:
            registro.warning("%s adopta %s batalla(s).", nodo.nombre, len(latido.adoptadas))

    async def _atender_las_esperas(self) -> None:
        def atender() -> None:
            salas.sacar_a_los_ausentes(self.nodo)
            rivales.atender(self.nodo)

        await asyncio.gather(self.porteria.guardar_acuses(), self.nodo.base.escribir(atender))

    async def _conciliar(self) -> None:
        # The node that assigned us a battle may have died before it could say so.
        for batalla_id in await self.nodo.base.consultar(
            partial(cluster.batallas_de, self.nodo.id)
        ):
            self.supervisor.atender(batalla_id)
        await self.porteria.conciliar()
        await self.porteria.reenviar_finales()


def _purgar() -> None:
    recibos.purgar()
    intentos.purgar()


async def _cada(segundos: float, tarea: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(segundos)
        await _intentar(tarea)


async def _intentar(tarea: Callable[[], Awaitable[object]]) -> None:
    try:
        await tarea()
    except (cluster.Expulsado, *AVERIAS):
        pass  # The heartbeat meets the same, and deals with it.
    except Exception:
        registro.exception("Falló una tarea periódica del nodo.")
