"""Sends the `analisis` event. A worker can reach no socket, so the nodes watch for its result."""

from collections.abc import Iterable
from functools import partial

from django.utils import timezone

from academia.models import Analisis, EsperaDeAnalisis
from academia.repaso import encargos, relato
from nodos.local import NodoLocal
from nodos.presencias import Direccion, direccion_de
from nodos.servicios import Servicio, Tarea
from nucleo import trabajos
from nucleo.carril import SOLICITANTE, Solicitante
from nucleo.mensajes.analisis import EventoAnalisis

SEGUNDOS_ENTRE_VISTAZOS = 0.5


class AvisosDeAnalisis(Servicio):
    """It reads nothing while nobody on its node may be waiting."""

    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._pendiente = False

    def vigilar(self) -> None:
        self._pendiente = True

    def al_entrar(self, entrenador_id: int, direccion: Direccion) -> None:
        # They may have asked on a node that has died since.
        self.nodo.base.tras_confirmar(self.vigilar)

    def tareas(self) -> Iterable[Tarea]:
        return (Tarea(SEGUNDOS_ENTRE_VISTAZOS, self._avisar),)

    async def _avisar(self) -> None:
        if not self._pendiente:
            return
        SOLICITANTE.set(Solicitante("analisis"))  # It is not play.
        self._pendiente, quedan = False, True
        try:
            eventos, faltan = await self.nodo.base.leer(self._terminados)
            for entrenador_id, evento in eventos:
                cerrojos = entrenador_id, encargos.cerrojo(evento["id_batalla"])
                entregar = partial(self._entregar, entrenador_id, evento)
                await self.nodo.base.escribir(entregar, de=cerrojos)
            quedan = faltan
        finally:
            self._pendiente |= quedan

    def _terminados(self) -> tuple[list[tuple[int, EventoAnalisis]], bool]:
        """The events for this node's trainers, and whether any of them still waits."""
        esperas = EsperaDeAnalisis.objects.filter(entrenador__presencia__nodo=self.nodo.id)
        filas = list(esperas.values_list("entrenador_id", "analisis_id", "analisis__trabajo"))
        eventos: list[tuple[int, EventoAnalisis]] = []
        # The jobs first: one that has ended has stored all that it ever will.
        siguen = trabajos.los_que_siguen([trabajo for *_, trabajo in filas])
        for entrenador_id, batalla_id, trabajo in filas:
            if trabajo not in siguen:
                informe = encargos.guardado(batalla_id)
                datos = relato.contar(encargos.propia(entrenador_id, batalla_id), informe)
                fallo = None if informe else encargos.fallo(batalla_id).mensaje
                eventos.append((entrenador_id, {"evento": "analisis", **datos, "fallo": fallo}))
        return eventos, len(eventos) < len(filas)

    def _entregar(self, entrenador_id: int, evento: EventoAnalisis) -> None:
        id = evento["id_batalla"]
        espera = EsperaDeAnalisis.objects.filter(entrenador_id=entrenador_id, analisis_id=id)
        if direccion_de(entrenador_id) and espera.delete()[0]:
            self.nodo.avisar(entrenador_id, evento)
            Analisis.objects.filter(pk=id, informe="", fallo=None).update(fallo=timezone.now())
