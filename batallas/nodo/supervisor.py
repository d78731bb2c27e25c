"""Runs each of a node's battles in its own task, and rebuilds one that crashes from its log."""

import asyncio
import logging
from collections import Counter
from functools import partial
from typing import Any

from batallas import actas, finales
from batallas.actas import Acta, Desposeida, Publico
from batallas.liquidacion import Cierre, liquidar
from batallas.motor.estado import NULA
from batallas.nodo.actor import Buzon, ConsumidorDeBatalla
from batallas.nodo.contexto import Contexto
from batallas.nodo.emision import anunciar_el_fin
from batallas.nodo.mensajes import Orden
from batallas.nodo.red import Remite
from nucleo.base import AVERIAS

registro = logging.getLogger(__name__)
CAIDAS_PARA_ANULAR = 3
_ESPERA_TRAS_AVERIA = 0.5


class Supervisor:
    def __init__(self, nodo: Contexto) -> None:
        self._nodo = nodo
        self.buzones: dict[int, Buzon] = {}
        nodo.red.manejadores.update(orden=self._recibir_orden, revisar=self._recibir_aviso)

    def atender(self, batalla_id: int, *, adoptada: bool = False) -> Buzon:
        """The battle's mailbox. The first message for a battle starts it, if it is this node's."""
        if batalla_id not in self.buzones:
            self.buzones[batalla_id] = buzon = Buzon()
            self._nodo.lanzar(self._supervisar(batalla_id, buzon, adoptada))
        return self.buzones[batalla_id]

    def revisar_todas(self) -> None:
        for buzon in self.buzones.values():
            buzon.put_nowait({"type": "batalla.revisar"})

    def _recibir_orden(self, origen: int, numero: int, batalla_id: int, orden: list[Any]) -> None:
        self.atender(batalla_id).put_nowait(
            {"type": "batalla.orden", "remite": Remite(origen, numero), "orden": Orden(*orden)}
        )

    def _recibir_aviso(self, origen: int, batalla_id: int) -> None:
        if buzon := self.buzones.get(batalla_id):
            buzon.put_nowait({"type": "batalla.revisar"})
        else:
            self.atender(batalla_id)

    async def _supervisar(self, batalla_id: int, buzon: Buzon, recuperada: bool) -> None:
        caidas: Counter[int] = Counter()
        while True:
            try:
                acta, publico = await self._nodo.base.consultar(partial(self._cargar, batalla_id))
                await self._correr(acta, publico, buzon, recuperada, caidas)
                break
            except Desposeida:
                break
            except AVERIAS:
                # Not the battle's fault. Its last write may or may not be in: the log will say.
                await asyncio.sleep(_ESPERA_TRAS_AVERIA)
            except Exception:
                registro.exception(
                    "La batalla %s falló. Se reconstruye de su registro.", batalla_id
                )
                await asyncio.sleep(_ESPERA_TRAS_AVERIA)
            recuperada = True
        del self.buzones[batalla_id]
        while not buzon.empty():
            if remite := buzon.get_nowait().get("remite"):
                self._nodo.red.responder(remite, None)

    def _cargar(self, batalla_id: int) -> tuple[Acta, Publico]:
        return actas.cargar(batalla_id, self._nodo.id), actas.publico(batalla_id)

    async def _correr(
        self, acta: Acta, publico: Publico, buzon: Buzon, recuperada: bool, caidas: Counter[int]
    ) -> None:
        if any(veces >= CAIDAS_PARA_ANULAR for veces in caidas.values()):
            await self._anular(acta)
            return
        batalla = None
        try:
            batalla = ConsumidorDeBatalla(self._nodo, acta, publico, buzon)
            await batalla.vivir(publico, recuperada=recuperada)
        except (Desposeida, *AVERIAS):
            raise
        except Exception:
            caidas[batalla.estado.turno if batalla else 0] += 1
            raise

    async def _anular(self, acta: Acta) -> None:
        nodo, cierre = self._nodo, Cierre(NULA, acta.jugadas, None)
        cuentas = await nodo.base.escribir(partial(liquidar, acta, cierre, nodo.id, nodo.nombre))
        registro.error("La batalla %s se anula: falló %s veces.", acta.id, CAIDAS_PARA_ANULAR)
        final = finales.final_nulo(acta.jugadores, cierre.turnos, nodo.nombre)
        anunciar_el_fin(nodo, acta.id, final, [], cuentas)
