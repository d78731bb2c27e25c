"""The client that all three servers face, and what it measures."""

import asyncio
import gc
import resource
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from random import Random
from typing import Protocol

import psutil
from websockets.asyncio.client import ClientConnection, connect

EQUIPOS = (("charmander", "pikachu", "pidgey"), ("bulbasaur", "squirtle", "geodude"))
# Between one player's commands. It keeps a lone battle under our limit of 100 commands a second.
PAUSA_MINIMA = 0.015
_A_LA_VEZ = 25
_TURNOS_POR_BATALLA = 14


class Pareja(Protocol):
    """Two players who battle each other again and again."""

    async def conectar(self) -> None: ...

    async def empezar(self) -> None: ...

    async def turno(self, movimientos: tuple[int, int]) -> None:
        """Send both choices, and return when both players have the result."""

    async def sigue(self) -> bool:
        """Do whatever comes before the next turn. False if the battle is over."""

    async def cerrar(self) -> None: ...


class Servidor(AbstractContextManager["Servidor"], Protocol):
    pid: int  # Its whole tree of processes is measured.

    def pareja(self, numero: int) -> Pareja: ...


@dataclass(frozen=True)
class Medida:
    cpu_ms: float  # Per turn: user and system time of every server process.
    turnos_por_segundo: float
    p50_ms: float
    p99_ms: float
    memoria_mb: float  # The sum of resident sets.
    turnos_por_batalla: float
    cpu_de_la_base_ms: float = 0  # The part of `cpu_ms` that is PostgreSQL's.


class Gasto:
    """A tree of processes' CPU time and memory."""

    def __init__(self, *pids: int) -> None:
        self._raices = [psutil.Process(pid) for pid in pids]

    def cpu(self) -> float:
        """With that of children that have ended, as PostgreSQL's come and go."""
        return self._sumar(lambda proceso: sum(proceso.cpu_times()[:4]))

    def escritos(self) -> float:
        """Bytes sent to the disk."""
        return self._sumar(lambda proceso: proceso.io_counters().write_bytes)

    def memoria_mb(self) -> float:
        return self._sumar(lambda proceso: proceso.memory_info().rss) / 2**20

    def _sumar(self, medir: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for raiz in self._raices:
            for proceso in (raiz, *raiz.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += medir(proceso)
        return total


async def abrir(url: str, compresion: str | None = None) -> ClientConnection:
    return await connect(
        url,
        proxy=None,
        compression=compresion,
        ping_interval=None,
        max_queue=None,
        open_timeout=60,
    )


def permitir_muchos_sockets() -> None:
    _, tope = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(tope, 20_000), tope))


def mediana(medidas: Sequence[Medida]) -> Medida:
    return Medida(*map(statistics.median, zip(*(vars(m).values() for m in medidas), strict=True)))


async def sentar(servidor: Servidor, batallas: int) -> list[Pareja]:
    """That many pairs, each with its first battle begun."""
    parejas = [servidor.pareja(numero) for numero in range(batallas)]
    for tanda in _tandas(parejas):
        await asyncio.gather(*(pareja.conectar() for pareja in tanda))
        await asyncio.gather(*(pareja.empezar() for pareja in tanda))
    return parejas


async def escalonar(parejas: list[Pareja]) -> None:
    """Battles that began together would end in a wave, which a measure would hit or miss."""
    azar = Random(0)
    for turno in range(1, _TURNOS_POR_BATALLA):
        adelantadas = parejas[: len(parejas) * turno // _TURNOS_POR_BATALLA]
        await asyncio.gather(*(jugar_un_turno(pareja, azar, []) for pareja in adelantadas))


async def jugar_un_turno(pareja: Pareja, azar: Random, latencias: list[float]) -> bool:
    """True if it ended the battle, and then the next one has begun."""
    antes = time.perf_counter()
    await pareja.turno((azar.randint(1, 4), azar.randint(1, 4)))
    latencias.append(time.perf_counter() - antes)
    if await pareja.sigue():
        return False
    await asyncio.sleep(3 * PAUSA_MINIMA)
    await pareja.empezar()
    return True


@contextmanager
def sin_recolector() -> Iterator[None]:
    """The client's own pauses must not pass for the server's."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def medir(
    servidor: Servidor,
    batallas: int,
    calentar: float,
    segundos: float,
    ritmo: float | None = None,
    pids_de_la_base: Sequence[int] = (),
) -> Medida:
    """Keep that many battles going: flat out, or each playing a turn every `ritmo` seconds."""
    parejas = await sentar(servidor, batallas)
    await escalonar(parejas)
    latencias: list[float] = []
    duraciones: list[int] = []

    async def jugar(pareja: Pareja, azar: Random) -> None:
        entera = False  # The first battle is part played, so its length does not count.
        turnos, toca = 0, time.perf_counter() + azar.random() * (ritmo or PAUSA_MINIMA)
        await asyncio.sleep(toca - time.perf_counter())
        while True:
            antes, turnos = time.perf_counter(), turnos + 1
            if await jugar_un_turno(pareja, azar, latencias):
                if entera:
                    duraciones.append(turnos)
                turnos, entera = 0, True
            # A fixed timetable. Counted from each turn, battles would drift into bunches.
            toca = toca + ritmo if ritmo else antes + PAUSA_MINIMA
            if (falta := toca - time.perf_counter()) > 0:
                await asyncio.sleep(falta)

    with sin_recolector():
        tareas = [asyncio.create_task(jugar(p, Random(n))) for n, p in enumerate(parejas)]
        try:
            await _mientras_juegan(tareas, calentar)
            gasto, de_la_base = Gasto(servidor.pid, *pids_de_la_base), Gasto(*pids_de_la_base)
            latencias.clear()
            cpu, cpu_de_la_base, inicio = gasto.cpu(), de_la_base.cpu(), time.perf_counter()
            await _mientras_juegan(tareas, segundos)
            cpu, duracion = gasto.cpu() - cpu, time.perf_counter() - inicio
            percentiles = statistics.quantiles(latencias, n=100)
            return Medida(
                cpu_ms=1000 * cpu / len(latencias),
                turnos_por_segundo=len(latencias) / duracion,
                p50_ms=1000 * percentiles[49],
                p99_ms=1000 * percentiles[98],
                memoria_mb=gasto.memoria_mb(),
                turnos_por_batalla=statistics.fmean(duraciones or [0]),
                cpu_de_la_base_ms=1000 * (de_la_base.cpu() - cpu_de_la_base) / len(latencias),
            )
        finally:
            for tarea in tareas:
                tarea.cancel()
            await asyncio.gather(*tareas, return_exceptions=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*(p.cerrar() for p in parejas)), 10)


async def _mientras_juegan(tareas: list["asyncio.Task[None]"], segundos: float) -> None:
    """A battle that fails spoils the measure, so it ends the run."""
    terminadas, _ = await asyncio.wait(tareas, timeout=segundos, return_when="FIRST_COMPLETED")
    for tarea in terminadas:
        tarea.result()


def _tandas(parejas: list[Pareja]) -> Iterator[list[Pareja]]:
    return (parejas[desde : desde + _A_LA_VEZ] for desde in range(0, len(parejas), _A_LA_VEZ))
