"""One run of a node: from registering in the cluster until it stops or is given up for dead."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from entrenadores import intentos, recibos
from nodos import cluster
from nodos.cluster import SEGUNDOS_POR_LATIDO, Miembro
from nodos.local import NodoLocal, intentar
from nodos.servicios import SERVICIOS, Tarea, purga
from nodos.sesiones import Sesiones
from nucleo.bd.cola import ColaDeEscritura
from nucleo.bd.sql import AVERIAS

registro = logging.getLogger(__name__)
SEGUNDOS_ENTRE_CONCILIACIONES = 2


class CicloDelNodo:
    def __init__(self, nombre: str, url: str, base: ColaDeEscritura) -> None:
        self.nodo = NodoLocal(nombre, url, base)
        self.sesiones = Sesiones(self.nodo)
        self._servicios = self.sesiones.servicios
        for clase in SERVICIOS:
            self.nodo.partes[clase] = servicio = clase(self.nodo)
            self._servicios.append(servicio)
        self._sospechas = cluster.Sospechas()
        self._sospechosos: list[Miembro] = []
        self._por_ahorrar = 0  # Heartbeats that may still go unwritten.

    async def registrar(self) -> None:
        nodo = self.nodo
        await nodo.base.escribir(partial(cluster.inscribir, nodo.id, nodo.nombre, nodo.url))
        await self._latir()
        tareas = [
            Tarea(SEGUNDOS_ENTRE_CONCILIACIONES, self.sesiones.conciliar),
            purga(nodo, recibos.purgar),
            purga(nodo, intentos.purgar),
        ]
        for servicio in self._servicios:
            await servicio.al_arrancar()
            tareas += servicio.tareas()
        for tarea in tareas:
            nodo.lanzar(_repetir(tarea))

    async def ejecutar(self) -> None:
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

    def detener(self) -> None:
        self.sesiones.cerrar()
        self.nodo.cerrar()

    async def retirarse(self) -> None:
        """Hand this node's work to the others now, and not when they miss its heartbeat."""
        with suppress(*AVERIAS):
            for servicio in self._servicios:
                await servicio.guardar_pendientes()
            await self.nodo.base.escribir(partial(cluster.retirar, self.nodo.id))

    async def _latir_sin_fin(self) -> None:
        avisado = False
        while True:
            await asyncio.sleep(0 if self.nodo.latido_atrasado else SEGUNDOS_POR_LATIDO)
            if self.nodo.estuvo_suspendido:
                # Its players have given up on it. As a new node, it has them cut off and not away.
                registro.warning("%s: el equipo estuvo suspendido.", self.nodo.nombre)
                raise cluster.Expulsado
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

    async def _latir(self) -> None:
        nodo = self.nodo
        en_calma = not (self.sesiones.jugadores or self._sospechosos or nodo.red.en_silencio)
        # Zero until this one succeeds, so that only a write can show that a fault is over.
        por_ahorrar, self._por_ahorrar = self._por_ahorrar if en_calma else 0, 0

        def latir() -> tuple[dict[int, Miembro], bool]:
            en_reposo = self._si_nadie_espera() if por_ahorrar else None
            miembros = en_reposo or cluster.renovar(nodo.id, self._sospechosos)
            for servicio in self._servicios:
                servicio.al_latir()
            return miembros, not en_reposo

        # Taken first: a node that registers while the query runs must not look as if it had died.
        empezo, conocidos = nodo.bucle.time(), nodo.red.vecinos
        # Expelling a node runs alone, or a battle could be given to it meanwhile.
        miembros, escrito = await nodo.base.escribir(
            latir, de=None if self._sospechosos else (), urgente=True
        )
        nodo.anotar_latido(empezo)
        self._por_ahorrar = (cluster.LATIDOS_EN_REPOSO if escrito else por_ahorrar) - 1
        if escrito:
            self._sospechosos = self._sospechas.observar(list(miembros.values()))
        self._asumir(miembros, muertos=conocidos - miembros.keys())

    def _si_nadie_espera(self) -> dict[int, Miembro] | None:
        """The members, if this heartbeat need not be written."""
        miembros = {miembro.id: miembro for miembro in cluster.miembros()}
        if self.nodo.id not in miembros or self._sospechas.nos_esperan(list(miembros.values())):
            return None
        return None if cluster.hay_alguien() else miembros

    def _asumir(self, miembros: dict[int, Miembro], muertos: set[int]) -> None:
        nodo = self.nodo
        for muerto in muertos:
            nodo.red.olvidar(muerto)
            if muerto in nodo.miembros:
                registro.warning("%s: %s ya no está.", nodo.nombre, nodo.miembros[muerto].nombre)
        nodo.miembros = miembros
        nodo.red.latir(miembros)
        if muertos:
            for servicio in self._servicios:
                servicio.al_caer_un_nodo()


async def _repetir(tarea: Tarea) -> None:
    while True:
        await asyncio.sleep(tarea.segundos)
        await intentar(tarea.funcion)
