"""The tournaments' part in each node: read, ask the rules, and write only if they give a step."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from batallas.motor.relojes import SEGUNDOS_DE_PAUSA
from nodos.cluster import SEGUNDOS_POR_LATIDO
from nodos.local import NodoLocal, intentar
from nodos.servicios import Servicio, Tarea
from nucleo.bd import sql
from torneos import avisos, consultas, marcha
from torneos.avisos import Aviso, Oyente
from torneos.models import Torneo
from torneos.presentacion import Retrato
from torneos.reglas import arbitro
from torneos.reglas.arbitro import Disponibilidad, Momento, Paso
from torneos.reglas.cuadro import Estado, Fase

# Starting a battle takes the event loop a millisecond or two.
_PASOS_POR_ESCRITURA = 16
_ESCRITURAS_SEGUIDAS = 20
# For this long after its end, whoever signs in is told how their tournament ended.
_MINUTOS_DE_DESPEDIDA = 10
_SEGUNDOS_ENTRE_LIMPIEZAS = 600


class _Huella(NamedTuple):
    """It changes whenever a tournament does: a settlement ends a battle, and the rest add one."""

    version: int
    jugando: int


class _Plan(NamedTuple):
    version: int
    pasos: list[Paso]
    avisos: list[Aviso]


class ServicioDeTorneos(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._arranque = nodo.bucle.time()
        self._retratos: dict[int, tuple[_Huella, Retrato]] = {}
        self._a_oscuras: dict[int, datetime] = {}

    def tareas(self) -> Iterable[Tarea]:
        return (
            Tarea(SEGUNDOS_POR_LATIDO, self._atender),
            Tarea(_SEGUNDOS_ENTRE_LIMPIEZAS, self._limpiar),
        )

    async def _atender(self) -> None:
        atendidos = await self.nodo.base.consultar(self._por_atender)
        for id, oyentes in atendidos.items():
            await intentar(partial(self._mover, id, oyentes))
        for id in self._retratos.keys() - atendidos.keys():
            del self._retratos[id]
            self._a_oscuras.pop(id, None)

    def _por_atender(self) -> dict[int, list[Oyente]]:
        """Those that have started and not closed, and those that a player of this node is in."""
        limite = timezone.now() - timedelta(minutes=_MINUTOS_DE_DESPEDIDA)
        vivos = sql.filas(
            "SELECT id, estado FROM torneos_torneo WHERE cerrado IS NULL OR cerrado > %s",
            sql.guardable(limite),
        )
        en_marcha = (id for id, estado in vivos if estado in (Estado.EN_CURSO, Estado.PAUSADO))
        atendidos: dict[int, list[Oyente]] = defaultdict(list, {id: [] for id in en_marcha})
        for oyente in avisos.oyentes(self.nodo.id, limite) if vivos else ():
            atendidos[oyente.torneo].append(oyente)
        return atendidos

    async def _mover(self, id: int, oyentes: list[Oyente]) -> None:
        nodo = self.nodo
        for _ in range(_ESCRITURAS_SEGUIDAS):
            sano = nodo.bucle.time() - max(self._arranque, nodo.ultima_averia)
            averia = timezone.now() - timedelta(seconds=sano)
            plan = await nodo.base.leer(partial(self._planear, id, oyentes, averia))
            for aviso in plan.avisos:
                avisos.entregar(nodo, aviso)
            pasos = plan.pasos[:_PASOS_POR_ESCRITURA]
            if not pasos or not await nodo.base.escribir(
                partial(marcha.dar, nodo, id, plan.version, pasos)
            ):
                return

    def _planear(self, id: int, oyentes: list[Oyente], averia: datetime) -> _Plan:
        """In a reader thread. Players are told only of what no step is about to change."""
        retrato = self._retrato(id)
        if retrato is None:
            return _Plan(0, [], [])
        torneo, cuadro, ahora = retrato.torneo, retrato.cuadro, timezone.now()
        disponibles = consultas.disponibles(torneo)
        if cuadro.jugadores.keys() - disponibles.keys():  # Someone has just left.
            return _Plan(0, [], [])
        # After a fault that cut everyone off, wait for the first to return, as a battle does.
        suyas = {disponibles[jugador] for jugador in cuadro.activos}
        sin_nadie = Disponibilidad.CORTADO in suyas and not any(s.conectado for s in suyas)
        if sin_nadie and ahora < averia + timedelta(seconds=SEGUNDOS_DE_PAUSA):
            self._a_oscuras[id] = ahora
        desde = max(torneo.desde, averia, self._a_oscuras.get(id, averia))
        pasos = arbitro.decidir(cuadro, Momento(ahora, desde, disponibles))
        por_dar = [] if pasos else avisos.redactar(retrato, oyentes, disponibles, ahora)
        return _Plan(torneo.version, pasos, por_dar)

    def _retrato(self, id: int) -> Retrato | None:
        fila = sql.fila(
            "SELECT version, (SELECT count(*) FROM torneos_cruce"
            " WHERE torneo_id = t.id AND fase = %s) FROM torneos_torneo t WHERE id = %s",
            *(Fase.JUGANDO.value, id),
        )
        if fila is None:
            return None
        huella = _Huella(*fila)
        if id not in self._retratos or self._retratos[id][0] != huella:
            torneo = Torneo.objects.select_related("organizador").filter(pk=id).first()
            if torneo is None:
                return None
            self._retratos[id] = huella, Retrato(torneo)
        return self._retratos[id][1]

    async def _limpiar(self) -> None:
        if await self.nodo.base.leer(lambda: marcha.olvidados().exists()):
            await self.nodo.base.escribir(marcha.cerrar_los_olvidados)
