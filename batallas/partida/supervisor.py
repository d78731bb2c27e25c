"""Runs each of a node's battles in its own task, and rebuilds one that crashes from its log."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from batallas.motor.dirigidos import Mando
from batallas.motor.estado import NULA
from batallas.partida import actas, finales, mandos
from batallas.partida.actas import BatallaAjena, BatallaGuardada, Publico
from batallas.partida.actor import Buzon, ConsumidorDeBatalla
from batallas.partida.dirigida import BatallaDirigida
from batallas.partida.emision import anunciar_el_fin
from batallas.partida.liquidacion import Cierre, cerrojos, liquidar
from batallas.partida.mensajes import Orden
from nodos.local import NodoLocal
from nodos.red import Remite
from nucleo.bd.sql import AVERIAS

registro = logging.getLogger(__name__)
CAIDAS_PARA_ANULAR = 3
_ESPERA_TRAS_AVERIA = 0.5


class Supervisor:
    def __init__(self, nodo: NodoLocal) -> None:
        self._nodo = nodo
        self.buzones: dict[int, Buzon] = {}
        self._dirigidas: dict[int, BatallaDirigida] = {}
        nodo.red.manejadores.update(
            orden=self._recibir_orden, revisar=self._recibir_aviso, ceder=self._recibir_cesion
        )

    def atender(self, batalla_id: int, *, adoptada: bool = False) -> Buzon:
        """The battle's mailbox. The first message for a battle starts it, if it is this node's."""
        if batalla_id not in self.buzones:
            self.buzones[batalla_id] = buzon = Buzon()
            self._nodo.lanzar(self._supervisar(batalla_id, buzon, adoptada))
        return self.buzones[batalla_id]

    def revisar_todas(self) -> None:
        for buzon in self.buzones.values():
            buzon.put_nowait({"type": "batalla.revisar"})

    async def atender_los_mandos(self) -> None:
        """An order may come from a page, which has no way to wake the battle."""
        if not self._dirigidas:
            return
        dados = await self._nodo.base.consultar(partial(mandos.de_un_nodo, self._nodo.id))
        for id, batalla in self._dirigidas.items():
            if batalla.relojes.mando is not dados.get(id, Mando.SEGUIR):
                batalla.buzon.put_nowait({"type": "batalla.revisar"})

    def _recibir_orden(
        self, origen: int, numero: int, batalla_id: int, orden: Sequence[Any]
    ) -> None:
        dada = orden if isinstance(orden, Orden) else Orden(*orden)  # Redis makes it a list.
        self.atender(batalla_id).put_nowait(
            {"type": "batalla.orden", "remite": Remite(origen, numero), "orden": dada}
        )

    def _recibir_aviso(self, origen: int, batalla_id: int) -> None:
        if buzon := self.buzones.get(batalla_id):
            buzon.put_nowait({"type": "batalla.revisar"})
        else:
            self.atender(batalla_id)

    def _recibir_cesion(self, origen: int, batalla_id: int) -> None:
        self.atender(batalla_id).put_nowait({"type": "batalla.ceder"})

    async def _supervisar(self, batalla_id: int, buzon: Buzon, recuperada: bool) -> None:
        caidas: Counter[int] = Counter()
        while True:
            try:
                acta, publico = await self._nodo.base.consultar(partial(self._cargar, batalla_id))
                await self._correr(acta, publico, buzon, recuperada, caidas)
                break
            except BatallaAjena:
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

    def _cargar(self, batalla_id: int) -> tuple[BatallaGuardada, Publico]:
        return actas.cargar(batalla_id, self._nodo.id), actas.publico(batalla_id)

    async def _correr(
        self,
        acta: BatallaGuardada,
        publico: Publico,
        buzon: Buzon,
        recuperada: bool,
        caidas: Counter[int],
    ) -> None:
        if any(veces >= CAIDAS_PARA_ANULAR for veces in caidas.values()):
            await self._anular(acta)
            return
        batalla: ConsumidorDeBatalla | None = None
        try:
            if acta.dirigida:
                batalla = self._dirigidas[acta.id] = BatallaDirigida(
                    self._nodo, acta, publico, buzon
                )
            else:
                batalla = ConsumidorDeBatalla(self._nodo, acta, publico, buzon)
            await batalla.ejecutar(publico, recuperada=recuperada)
        except (BatallaAjena, *AVERIAS):
            raise
        except Exception:
            caidas[batalla.estado.turno if batalla else 0] += 1
            raise
        finally:
            self._dirigidas.pop(acta.id, None)

    async def _anular(self, acta: BatallaGuardada) -> None:
        nodo, cierre = self._nodo, Cierre(NULA, acta.jugadas, None)
        cuentas = await nodo.base.escribir(
            partial(liquidar, acta, cierre, nodo.id, nodo.nombre), de=cerrojos(acta)
        )
        registro.error("La batalla %s se anula: falló %s veces.", acta.id, CAIDAS_PARA_ANULAR)
        final = finales.final_nulo(acta.jugadores, cierre.turnos, nodo.nombre, acta.variante)
        anunciar_el_fin(nodo, acta, final, [], cuentas)
