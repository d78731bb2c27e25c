"""One run of a node: from registering in the cluster until it stops or is given up for dead."""

import asyncio
import logging
import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from entrenadores import intentos, recibos
from nodos import cluster, presencias
from nodos.cluster import SEGUNDOS_POR_LATIDO, Miembro
from nodos.local import NodoLocal, intentar
from nodos.servicios import SERVICIOS, Tarea, purga
from nodos.sesiones import Sesiones
from nucleo.bd.cola import ColaDeEscritura
from nucleo.bd.sql import AVERIAS

registro = logging.getLogger(__name__)
SEGUNDOS_ENTRE_CONCILIACIONES = 2
_SEGUNDOS_ENTRE_TAREAS_EN_REPOSO = 10


class _Latido(NamedTuple):
    miembros: dict[int, Miembro]
    escribio: bool
    en_reposo: bool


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
        self._escrito = -math.inf  # When a heartbeat was last written, unless one has failed since.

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
            nodo.lanzar(_repetir(nodo, tarea))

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
            if self.nodo.latido_atrasado:
                await asyncio.sleep(0)
            elif self.nodo.red.despierta.is_set():
                await asyncio.sleep(SEGUNDOS_POR_LATIDO)
            else:
                await self.nodo.reposar()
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
        # Taken first: a node that registers while the query runs must not look as if it had died.
        empezo, conocidos = nodo.bucle.time(), nodo.red.vecinos
        en_calma = not (self.sesiones.jugadores or self._sospechosos or nodo.red.en_silencio)
        # Forgotten until this one succeeds, so that only a write can show that a fault is over.
        escrito, self._escrito = self._escrito, -math.inf
        puede_ahorrar = empezo - escrito < cluster.SEGUNDOS_SIN_ESCRIBIR_EN_REPOSO

        def latir() -> _Latido:
            sin_nadie = en_calma and not presencias.hay_sesiones_o_batallas()
            leidos = self._si_nadie_espera() if sin_nadie and puede_ahorrar else None
            miembros = leidos or cluster.renovar(nodo.id, self._sospechosos)
            for servicio in self._servicios:
                servicio.al_latir()
            en_reposo = sin_nadie and not any(s.pide_vigilia() for s in self._servicios)
            return _Latido(miembros, not leidos, en_reposo)

        # Expelling a node runs alone, or a battle could be given to it meanwhile.
        miembros, escribio, en_reposo = await nodo.base.escribir(
            latir, de=None if self._sospechosos else (), urgente=True
        )
        nodo.anotar_latido(empezo)
        self._escrito = empezo if escribio else escrito
        if escribio:
            self._sospechosos = self._sospechas.observar([*miembros.values()], en_reposo=en_reposo)
        self._asumir(miembros, conocidos - miembros.keys(), en_reposo)

    def _si_nadie_espera(self) -> dict[int, Miembro] | None:
        """The members, unless another node is waiting for us to write a heartbeat."""
        miembros = {miembro.id: miembro for miembro in cluster.miembros()}
        if self.nodo.id not in miembros or self._sospechas.nos_esperan(list(miembros.values())):
            return None
        return miembros

    def _asumir(self, miembros: dict[int, Miembro], muertos: set[int], en_reposo: bool) -> None:
        nodo = self.nodo
        for muerto in muertos:
            nodo.red.olvidar(muerto)
            if muerto in nodo.miembros:
                registro.warning("%s: %s ya no está.", nodo.nombre, nodo.miembros[muerto].nombre)
        nodo.miembros = miembros
        nodo.red.latir(miembros, en_reposo=en_reposo and not self.sesiones.jugadores)
        if muertos:
            for servicio in self._servicios:
                servicio.al_caer_un_nodo()


async def _repetir(nodo: NodoLocal, tarea: Tarea) -> None:
    while True:
        await asyncio.sleep(tarea.segundos)
        await nodo.esperar_a_alguien(_SEGUNDOS_ENTRE_TAREAS_EN_REPOSO - tarea.segundos)
        await intentar(tarea.funcion)
