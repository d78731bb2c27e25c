"""The faults. Each signals only processes that serve this run's own data folder."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

import psutil
from filelock import FileLock
from redis import Redis

from pokebatalla.archivos.respaldo import crear
from pokebatalla.caos.auditoria.base import leer_trabajos
from pokebatalla.caos.diario import Diario
from pokebatalla.lanzador import procesos, redis
from pokebatalla.lanzador.temporal import ClusterTemporal

_MAXIMO_CONGELADO = 20
_ESPERA_DEL_TRABAJADOR = 60
_ENCARGO = """
from django.conf import settings
from pokebatalla.archivos.respaldo.automatico import respaldo_periodico
from pokebatalla.lanzador.encargado import nombre_del_trabajador
print(respaldo_periodico.using(queue_name=nombre_del_trabajador(settings.DATOS)).enqueue().id)
"""


class InyectorDeFallos:
    def __init__(self, cluster: ClusterTemporal, azar: Random, diario: Diario) -> None:
        self._cluster = cluster
        self._diario = diario
        self._azar = azar

    async def matar_un_nodo(self) -> None:
        await _matar(self._nodos()[:1])

    async def pausar_un_nodo(self) -> None:
        await _congelar(self._nodos()[:1], self._azar.uniform(0.3, 2.5))

    async def dormir_un_nodo(self) -> None:
        """Long enough for the others to adopt its battles, and too short for `servir` to act."""
        await _congelar(self._nodos()[:1], self._azar.uniform(3.5, 4.5))

    async def congelar_un_nodo(self) -> None:
        await _congelar(self._nodos()[:1], _MAXIMO_CONGELADO)

    async def matar_redis(self) -> None:
        await _matar(self._redis())

    async def vaciar_redis(self) -> None:
        await asyncio.to_thread(self._vaciar_redis)

    async def matar_al_trabajador(self) -> None:
        """During a backup. Holding the backups' lock keeps the job from ending too soon."""
        cluster = self._cluster
        with FileLock(cluster.carpeta / crear.CERROJO):
            hecho = await asyncio.to_thread(cluster.orden, "shell", "-v", "0", "-c", _ENCARGO)
            self._diario.anotar("trabajo", id=hecho.stdout.strip())
            with suppress(TimeoutError):
                async with asyncio.timeout(_ESPERA_DEL_TRABAJADOR):
                    while not await asyncio.to_thread(self._trabaja):
                        await asyncio.sleep(0.1)
        await asyncio.sleep(self._azar.uniform(0, 0.2))
        await _matar(self._trabajador())

    async def matar_en_cadena(self) -> None:
        """The second blow lands while the first one's battles are being adopted."""
        primero, *resto = self._nodos()
        segundo = self._azar.choice([resto[:1], self._redis()])
        await _matar([primero])
        await asyncio.sleep(self._azar.uniform(0, 0.7))
        await _matar(segundo)

    async def matar_el_lanzador(self) -> None:
        self._matar_el_lanzador()
        await asyncio.sleep(self._azar.uniform(0.2, 1))
        await asyncio.to_thread(self._cluster.arrancar)

    async def matar_todo(self) -> None:
        await self.cortar_la_luz()
        await asyncio.to_thread(self._cluster.arrancar)

    async def cortar_la_luz(self) -> None:
        todos = [*self._nodos(), *self._redis(), *self._trabajador()]
        self._matar_el_lanzador()
        await _matar(todos)

    def _matar_el_lanzador(self) -> None:
        assert self._cluster.lanzador
        self._cluster.lanzador.kill()
        self._cluster.lanzador.wait()

    def _nodos(self) -> list[psutil.Process]:
        """In a random order."""
        nodos = self._cluster.ficha.nodos
        barajados = self._azar.sample(nodos, len(nodos))
        return [
            p for n in barajados if (p := procesos.propio(n.pid, self._cluster.carpeta, "nodo"))
        ]

    def _redis(self) -> list[psutil.Process]:
        cluster = self._cluster
        proceso = procesos.propio(cluster.ficha.redis, cluster.carpeta, *redis.PROGRAMAS)
        return [proceso] if proceso else []

    def _trabajador(self) -> list[psutil.Process]:
        cluster = self._cluster
        proceso = procesos.propio(cluster.ficha.trabajador, cluster.carpeta, "trabajador")
        return [proceso] if proceso else []

    def _trabaja(self) -> bool:
        cluster = self._cluster
        filas = leer_trabajos(cluster.carpeta, cluster.entorno.get("DATABASE_URL", ""))
        return bool(self._trabajador()) and any(f["status"] == "RUNNING" for f in filas)

    def _vaciar_redis(self) -> None:
        """Subscriptions are state too, and the only kind that the nodes keep there."""
        lineas = (self._cluster.carpeta / "redis.conf").read_text().splitlines()
        ajustes = dict(linea.split(" ", 1) for linea in lineas)
        puerto, clave = int(ajustes["port"]), ajustes["requirepass"]
        with Redis("127.0.0.1", puerto, password=clave, socket_timeout=10) as cliente:
            cliente.flushall()
            cliente.client_kill_filter(_type="pubsub")


@dataclass(frozen=True)
class Tipo:
    nombre: str
    descripcion: str
    peso: int
    plazo: int | None  # Seconds within which play is promised to go on.
    causar: Callable[[InyectorDeFallos], Awaitable[None]]


TIPOS = {
    tipo.nombre: tipo
    for tipo in (
        Tipo("nodo", "Un nodo muere", 6, 5, InyectorDeFallos.matar_un_nodo),
        Tipo("pausa", "Un nodo se congela hasta 2,5 s", 3, 10, InyectorDeFallos.pausar_un_nodo),
        Tipo(
            "letargo", "Un nodo se congela 4 s y despierta", 2, 10, InyectorDeFallos.dormir_un_nodo
        ),
        Tipo(
            "congelado",
            "Un nodo se congela y no despierta",
            1,
            10,
            InyectorDeFallos.congelar_un_nodo,
        ),
        Tipo("redis", "Redis muere", 3, 5, InyectorDeFallos.matar_redis),
        Tipo("vaciado", "Redis se vacía", 2, 5, InyectorDeFallos.vaciar_redis),
        Tipo(
            "trabajador",
            "El trabajador muere en un respaldo",
            1,
            5,
            InyectorDeFallos.matar_al_trabajador,
        ),
        Tipo(
            "cadena",
            "Muere un nodo, y luego otro o Redis",
            1,
            None,
            InyectorDeFallos.matar_en_cadena,
        ),
        Tipo(
            "lanzador",
            "El lanzador muere y se rearranca",
            1,
            None,
            InyectorDeFallos.matar_el_lanzador,
        ),
        Tipo("todo", "Todo muere y se rearranca", 1, None, InyectorDeFallos.matar_todo),
    )
}


def planear(semilla: int, cuantos: int, nombres: Sequence[str]) -> list[Tipo]:
    """Each kind once, so that a short run has them all, and then by weight."""
    azar, tipos = Random(f"{semilla}:plan"), [TIPOS[nombre] for nombre in nombres]

    def sin_fin() -> Iterator[Tipo]:
        baraja = tipos
        while True:
            yield from azar.sample(baraja, len(baraja))
            baraja = [tipo for tipo in tipos for _ in range(tipo.peso)]

    return list(islice(sin_fin(), cuantos))


async def _matar(victimas: Sequence[psutil.Process]) -> None:
    for victima in victimas:
        with suppress(psutil.Error):
            victima.kill()
    await _hasta_que_mueran(victimas, _MAXIMO_CONGELADO)


async def _congelar(victimas: Sequence[psutil.Process], segundos: float) -> None:
    try:
        for victima in victimas:
            with suppress(psutil.Error):
                victima.suspend()
        await _hasta_que_mueran(victimas, segundos)
    finally:
        for victima in victimas:
            with suppress(psutil.Error):
                victima.resume()


async def _hasta_que_mueran(victimas: Sequence[psutil.Process], segundos: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(segundos):
            while any(map(procesos.vive, victimas)):
                await asyncio.sleep(0.02)
