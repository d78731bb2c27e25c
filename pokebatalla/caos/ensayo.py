"""One run: a cluster, its bots, and the faults one after another."""

import asyncio
import signal
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from pokebatalla.caos import auditoria, fallos, sede
from pokebatalla.caos.bot import Bot
from pokebatalla.caos.diario import Diario
from pokebatalla.caos.fallos import InyectorDeFallos
from pokebatalla.caos.plaza import Plaza
from pokebatalla.lanzador.temporal import ClusterTemporal

# Longer than a forfeit or the slowest clock takes, so that a stall ends by showing its cause.
_PACIENCIA = 70
_ESPERA_DE_ARCHIVOS = 15
# If this process is killed outright, the cluster stops by itself.
_APAGADO = ("--apagar-tras", "120")


@dataclass(frozen=True)
class Opciones:
    semilla: int
    fallos: int
    batallas: int
    jugadores: int
    tipos: Sequence[str]


class _Atasco(Exception):
    """Play has stopped, so the run cannot go on."""


class Ensayo:
    """It leaves in `carpeta` all that the audit reads. `url` is PostgreSQL's, or empty."""

    def __init__(
        self, opciones: Opciones, carpeta: Path, url: str, decir: Callable[[str], None]
    ) -> None:
        self._opciones, self._url, self._decir = opciones, url, decir
        entorno = {"DATABASE_URL": url} if url else {}
        self._cluster = ClusterTemporal(carpeta, argumentos=_APAGADO, entorno=entorno)
        self._azar = Random(f"{opciones.semilla}:fallos")
        self._diario = Diario(carpeta)
        self._inyector = InyectorDeFallos(self._cluster, self._azar, self._diario)
        self._bots: list[Bot] = []
        self._tareas: list[asyncio.Task[None]] = []

    def correr(self) -> None:
        """An interruption raises `KeyboardInterrupt`, but only once every process has ended."""
        with _senales_aplazadas() as senales:
            try:
                asyncio.run(_salvo_que_interrumpan(self._correr(), senales))
            finally:
                self._cluster.detener()
                self._diario.cerrar()

    async def _correr(self) -> None:
        await asyncio.to_thread(self._cluster.arrancar)
        opciones = self._opciones
        self._bots = [
            Bot(f"caos{numero + 1}", self._cluster.urls, opciones.semilla, self._diario)
            for numero in range(opciones.jugadores)
        ]
        try:
            await self._jugar()
        except _Atasco as atasco:
            self._diario.anotar("incidente", texto=str(atasco))
        finally:
            for tarea in self._tareas:
                tarea.cancel()
            await asyncio.gather(*self._tareas, return_exceptions=True)
            await asyncio.gather(*(bot.cerrar() for bot in self._bots))
        await asyncio.to_thread(self._dar_tiempo, auditoria.trabajos_terminados, _PACIENCIA)
        await asyncio.to_thread(self._dar_tiempo, auditoria.archivos_al_dia, _ESPERA_DE_ARCHIVOS)
        # Not a clean stop, which would export whatever the running server had failed to.
        await self._inyector.cortar_la_luz()

    async def _jugar(self) -> None:
        opciones, plaza = self._opciones, Plaza()
        for bot in self._bots:
            await self._esperar(self._lanzar(bot, bot.entrar()).done, "No se puede entrar")
        cuantos = len(self._bots) // 3 if len(self._bots) >= 6 else 0
        de_torneo, sueltos = self._bots[:cuantos], self._bots[cuantos:]
        agendas = [self._lanzar(bot, plaza.vivir(bot)) for bot in sueltos]
        if de_torneo:
            agendas.append(self._lanzar(de_torneo[0], sede.celebrar(de_torneo, plaza)))
        for bot in self._bots:
            self._lanzar(bot, bot.combatir())
        await self._esperar_la_calma()
        plan = fallos.planear(opciones.semilla, opciones.fallos, opciones.tipos)
        for numero, tipo in enumerate(plan, 1):
            await asyncio.sleep(self._azar.uniform(0.2, 0.8))
            self._decir(f"{numero:>4}/{len(plan)}  {tipo.descripcion} ({self._jugadas} batallas)")
            self._diario.anotar("fallo", nombre=tipo.nombre)
            await tipo.causar(self._inyector)
            await asyncio.to_thread(self._cluster.esperar)
            await self._esperar_la_calma()
        self._diario.anotar("tregua")
        while self._jugadas < opciones.batallas:
            await self._esperar_la_calma()
        plaza.abierta = False
        while not all(agenda.done() for agenda in agendas):
            await self._esperar_la_calma(o_bien=lambda: all(a.done() for a in agendas))

    @property
    def _jugadas(self) -> int:
        return len(set[int]().union(*(bot.terminadas for bot in self._bots)))

    def _lanzar(self, bot: Bot, trabajo: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tareas.append(asyncio.create_task(trabajo, name=bot.usuario))
        return self._tareas[-1]

    async def _esperar_la_calma(self, o_bien: Callable[[], bool] = bool) -> None:
        """Until every battle has moved on since now, so that each pause has one fault to blame."""
        desde = self._diario.ahora

        def en_calma() -> bool:
            parados = any(bot.vista and bot.ultimo_avance <= desde for bot in self._bots)
            return o_bien() or (not parados and any(b.ultimo_avance > desde for b in self._bots))

        await self._esperar(en_calma, "El juego no siguió")

    async def _esperar(self, condicion: Callable[[], bool], si_no: str) -> None:
        limite = time.monotonic() + _PACIENCIA
        while True:
            for tarea in self._tareas:
                if tarea.done() and (error := tarea.exception()):
                    raise _Atasco(f"{tarea.get_name()} no pudo seguir jugando: {error!r}")
            if condicion():
                return
            if time.monotonic() > limite:
                raise _Atasco(f"{si_no} tras esperar {_PACIENCIA} s.")
            await asyncio.sleep(0.05)

    def _dar_tiempo(self, listo: Callable[[Path, str], bool], segundos: float) -> None:
        """What is not ready by then is for the audit to find."""
        limite = time.monotonic() + segundos
        while time.monotonic() < limite:
            if listo(self._cluster.carpeta, self._url):
                return
            time.sleep(0.3)


@contextmanager
def _senales_aplazadas() -> Iterator[list[int]]:
    """However many times Ctrl-C is pressed, it cannot break into the cleaning up."""
    recibidas: list[int] = []
    anteriores = {
        senal: signal.signal(senal, lambda numero, _: recibidas.append(numero))
        for senal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if senal != signal.SIGHUP or signal.getsignal(senal) != signal.SIG_IGN
    }
    try:
        yield recibidas
    finally:
        for senal, anterior in anteriores.items():
            signal.signal(senal, anterior)
    if recibidas:
        raise KeyboardInterrupt


async def _salvo_que_interrumpan(trabajo: Coroutine[Any, Any, None], senales: list[int]) -> None:
    tarea = asyncio.create_task(trabajo)
    while not (tarea.done() or senales):
        await asyncio.wait([tarea], timeout=0.1)
    tarea.cancel()
    with suppress(asyncio.CancelledError):
        await tarea
