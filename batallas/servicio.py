"""The battles' part in each node."""

import logging
from collections.abc import Iterable
from functools import partial

from batallas import sentencias
from batallas.encuentros import rivales, salas
from batallas.partida import actas, reparto
from batallas.partida.entrega import Entrega
from batallas.partida.supervisor import Supervisor
from nodos.ciclo import SEGUNDOS_ENTRE_CONCILIACIONES
from nodos.cluster import SEGUNDOS_POR_LATIDO
from nodos.local import NodoLocal, intentar
from nodos.presencias import Direccion
from nodos.servicios import Servicio, Tarea
from nucleo.bd import sql

registro = logging.getLogger(__name__)


class ServicioDeBatallas(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self.supervisor = Supervisor(nodo)
        self.entrega = Entrega(nodo)

    def al_entrar(self, entrenador_id: int, direccion: Direccion) -> None:
        sentencias.anotar_regreso(entrenador_id)
        self.entrega.mostrar_el_fin_pendiente(entrenador_id, direccion)
        reparto.despertar(self.nodo, actas.ubicar(entrenador_id))

    def al_salir(self, entrenador_id: int) -> None:
        sentencias.anotar_ausencia(entrenador_id)
        rivales.dejar_de_esperar(self.nodo, entrenador_id)
        reparto.despertar(self.nodo, actas.ubicar(entrenador_id))

    def al_latir(self) -> None:
        if adoptadas := sentencias.adoptar(self.nodo.id):
            # Or a sign-in beside it would find no node to tell, and the battle would not see it.
            sql.bloquear_todo()
            self.nodo.base.tras_confirmar(partial(self._retomar, adoptadas))

    def al_caer_un_nodo(self) -> None:
        self.supervisor.revisar_todas()
        self.nodo.lanzar(intentar(self.entrega.reenviar_finales))

    async def guardar_pendientes(self) -> None:
        await self.entrega.guardar_acuses()

    def tareas(self) -> Iterable[Tarea]:
        return (
            Tarea(SEGUNDOS_POR_LATIDO, self.entrega.guardar_acuses),
            Tarea(SEGUNDOS_POR_LATIDO, self._atender_las_esperas),
            Tarea(SEGUNDOS_POR_LATIDO, self.supervisor.atender_los_mandos),
            Tarea(SEGUNDOS_ENTRE_CONCILIACIONES, self._conciliar),
        )

    def _retomar(self, adoptadas: list[int]) -> None:
        self.nodo.lanzar(intentar(self.entrega.reenviar_finales))
        for batalla_id in adoptadas:
            self.supervisor.atender(batalla_id, adoptada=True)
        registro.warning("%s adopta %s batalla(s).", self.nodo.nombre, len(adoptadas))

    async def _atender_las_esperas(self) -> None:
        def atender() -> None:
            salas.sacar_a_los_ausentes(self.nodo)
            rivales.atender(self.nodo)

        if await self.nodo.base.consultar(sentencias.alguien_espera):
            await self.nodo.base.escribir(atender, de=["esperas"])

    async def _conciliar(self) -> None:
        # The node that assigned us a battle may have died before it could say so.
        propias = partial(sentencias.batallas_de, self.nodo.id)
        for batalla_id in await self.nodo.base.consultar(propias):
            self.supervisor.atender(batalla_id)
        await self.entrega.reenviar_finales()
