"""The tournaments' part in each node: read, ask the rules, and write only if they give a step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from batallas.partida import reparto
from batallas.partida.actas import Ubicacion
from entrenadores.models import Entrenador
from nodos.cluster import SEGUNDOS_POR_LATIDO
from nodos.local import NodoLocal, intentar
from nodos.servicios import Servicio, Tarea
from torneos import avisos, consultas, marcha, retratos, senales, sondeo
from torneos.avisos import Aviso, Oyente
from torneos.models import Torneo
from torneos.reglas import arbitro, presencia
from torneos.reglas.arbitro import Paso
from torneos.reglas.cuadro import Estado
from torneos.reglas.presencia import Momento

# Starting a battle takes about 3 ms, and on SQLite every turn waits for the whole write.
_PASOS_POR_ESCRITURA = 4
_ESCRITURAS_SEGUIDAS = 80
# For this long after its end, whoever signs in is told how their tournament ended.
_MINUTOS_DE_DESPEDIDA = 10
_SEGUNDOS_ENTRE_LIMPIEZAS = 600


class _Plan(NamedTuple):
    version: int
    pasos: list[Paso]
    avisos: list[Aviso]
    ceden: Sequence[Ubicacion] = ()  # Battles that must end, so that their players can come.


class ServicioDeTorneos(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._arranque = nodo.bucle.time()
        self._fuera_desde: dict[int, dict[int, datetime]] = {}  # By tournament, then by player.

    def tareas(self) -> Iterable[Tarea]:
        return (
            Tarea(SEGUNDOS_POR_LATIDO, self._atender),
            Tarea(_SEGUNDOS_ENTRE_LIMPIEZAS, self._limpiar),
        )

    def pide_vigilia(self) -> bool:
        ahora = timezone.now()
        return any(estado == Estado.EN_CURSO for _, estado, _ in sondeo.vivos(ahora, ahora))

    async def _atender(self) -> None:
        atendidos, sin_latido = await self.nodo.base.consultar(self._por_atender)
        for id in sin_latido:  # First, or a fault's minutes could end it.
            await self.nodo.base.escribir(partial(marcha.latir, id), de=[consultas.cerrojo(id)])
        for id, oyentes in atendidos.items():
            await intentar(partial(self._mover, id, oyentes))
        for id in self._fuera_desde.keys() - atendidos.keys():
            del self._fuera_desde[id]

    def _por_atender(self) -> tuple[dict[int, list[Oyente]], list[int]]:
        """Those that have started and not closed, and those that a player of this node is in.

        Then those that are due a `latido`.
        """
        limite = timezone.now() - timedelta(minutes=_MINUTOS_DE_DESPEDIDA)
        vivos = sondeo.vivos(limite, timezone.now() - marcha.ENTRE_LATIDOS)
        en_marcha = (id for id, estado, _ in vivos if estado in (Estado.EN_CURSO, Estado.PAUSADO))
        atendidos: dict[int, list[Oyente]] = defaultdict(list, {id: [] for id in en_marcha})
        for oyente in avisos.oyentes(self.nodo.id, limite) if vivos else ():
            atendidos[oyente.torneo].append(oyente)
        return atendidos, [id for id, _, sin_latido in vivos if sin_latido]

    async def _mover(self, id: int, oyentes: list[Oyente]) -> None:
        nodo = self.nodo
        for _ in range(_ESCRITURAS_SEGUIDAS):
            sano = nodo.bucle.time() - max(self._arranque, nodo.ultima_averia)
            averia = timezone.now() - timedelta(seconds=sano)
            plan = await nodo.base.leer(partial(self._planear, id, oyentes, averia))
            for aviso in plan.avisos:
                avisos.entregar(nodo, aviso)
            for batalla in plan.ceden:
                reparto.ceder(nodo, batalla)
            pasos = plan.pasos[:_PASOS_POR_ESCRITURA]
            if not pasos or not await nodo.base.escribir(
                partial(marcha.dar, nodo, id, plan.version, pasos), de=[consultas.cerrojo(id)]
            ):
                return

    def _planear(self, id: int, oyentes: list[Oyente], averia: datetime) -> _Plan:
        """In a reader thread. Players are told only of what no step is about to change."""
        retrato = retratos.de(id)
        if retrato is None:
            return _Plan(0, [], [])
        torneo, cuadro, ahora = retrato.torneo, retrato.cuadro, timezone.now()
        disponibles = sondeo.disponibles(torneo)
        if cuadro.jugadores.keys() - disponibles.keys():  # Someone has just left.
            return _Plan(0, [], [])
        fuera = presencia.fuera_desde(disponibles, self._fuera_desde.get(id, {}), ahora)
        self._fuera_desde[id] = fuera
        momento = Momento(ahora, max(torneo.desde, averia), disponibles, fuera)
        pasos = arbitro.decidir(cuadro, momento)
        ocupados = arbitro.ocupados_que_hacen_falta(cuadro, momento)
        ceden = reparto.que_ceden(_reclamados(torneo, ocupados)) if ocupados else []
        por_dar = [] if pasos or ceden else avisos.redactar(retrato, oyentes, disponibles, ahora)
        return _Plan(torneo.version, pasos, por_dar, ceden)

    async def _limpiar(self) -> None:
        if await self.nodo.base.leer(lambda: marcha.olvidados().exists()):
            await self.nodo.base.escribir(marcha.cerrar_los_olvidados)


def _reclamados(torneo: Torneo, entrenadores: Sequence[int]) -> dict[int, datetime]:
    """Those whom it may take out of a battle that gives way, and when each joined.

    Only staff and teachers have that power, or a player would hold one to void a lost battle.
    """
    organizador = Entrenador.objects.filter(pk=torneo.organizador_id or 0).first()
    respuestas = senales.es_del_personal.send(None, organizador=organizador) if organizador else []
    if not any(respuesta for _, respuesta in respuestas):
        return {}
    plazas = torneo.inscritos.filter(entrenador__in=entrenadores)
    return dict(plazas.values_list("entrenador", "fecha"))
