"""A bystander's turn, while another client or a fault does its worst. See docs/limits.md.

python -m benchmarks.vecino [--casos PATTERN…] [--segundos 8] [--base postgres]

Besides the named cases, every command (`orden:torneo`) and every route (`ruta:/batallas/`) is a row
in which 30 senders loop it, with a session and, as `visitante:…`, without. `--listar` prints them.
With `--vistazo` those rows get a glance, and their full time only if it shows a slow turn.
It exits with 1 if a row passes its limit or leaves its work undone, or a node is restarted.
"""

import argparse
import asyncio
import multiprocessing
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from random import Random
from typing import NamedTuple

import uvloop

from benchmarks.carga import bucles, clases, estorbos, medida, temporada
from benchmarks.carga.estorbos import Blanco
from benchmarks.carga.grafica import cifra
from benchmarks.carga.nuestro import Nuestro
from pokebatalla.cliente import Cliente
from pokebatalla.lanzador import procesos
from tests.apoyo.postgres import Postgres, carpeta_de_programas

BATALLAS = 4
RITMO = 0.1  # Seconds between a battle's turns.
P99_MS = 250
ENTRENADORES = estorbos.ENTRENADORES + 150  # With room for the senders.
HOLGADO_MS = 200  # A glance with no slower turn settles its row.
PAUSA_MS = 10_000  # A fault stops play. It must go on within this.


class Caso(NamedTuple):
    titulo: str
    estorbo: Callable[[Blanco, float], str]
    en_postgres: bool = False
    es_averia: bool = False
    p99_ms: int = P99_MS


CASOS = {
    "paginas-postgres": Caso("120 loops of page loads, on PostgreSQL", estorbos.paginas, True),
    "silencio": Caso("PostgreSQL's connections go silent", estorbos.silencio, True, True),
    "recibos": Caso("270,000 expired receipts are purged", estorbos.purga),
    "nada": Caso("Nothing", estorbos.nada),
    "formularios": Caso("Two loops of anonymous 20 MB forms", estorbos.formularios),
    "subida": Caso("100 MB to the import page", estorbos.subida),
    "entradas": Caso("60 loops of sign-ins", estorbos.entradas),
    "cuenta": Caso("Commands on a huge account", estorbos.cuenta_enorme),
    "laberinto": Caso("Moves in a maze of 200 rooms", estorbos.laberinto),
    "paginas": Caso("120 loops of page loads", estorbos.paginas),
    "analisis": Caso("30 analyses at once", estorbos.analisis, p99_ms=100),
    "avalancha": Caso(
        "30 sockets send `seguir` 200 times at once", partial(bucles.avalancha, 30, 200, True)
    ),
    "sordos": Caso(
        "100 sockets send five each, and do not read", partial(bucles.avalancha, 100, 5, False)
    ),
    "multitud": Caso(
        "300 sockets with no account loop `torneo`",
        partial(bucles.orden, bucles.LINEAS["torneo"], False, 300),
    ),
    "temporada": Caso("A season of 5,000 students is closed", temporada.cerrar),
    "clases": Caso(
        "Tournaments in 10 groups of 30, with their teachers' pages and projectors",
        partial(clases.torneos, ENTRENADORES),
        p99_ms=60,
    ),
    "lanzador": Caso(
        "The launcher freezes with the lock", estorbos.lanzador_congelado, False, True
    ),
}


class Vecinos:
    """A `medida.Pareja` on the shipped client, which rides out a fault. One on each node."""

    def __init__(self, urls: list[str], numero: int) -> None:
        self._clientes, self._numero = [Cliente(url) for url in urls], numero
        self._turno = 0

    async def conectar(self) -> None:
        for lado, cliente in enumerate(self._clientes):
            await cliente.abrir()
            await cliente.orden(f"reanudar t{2 * self._numero + lado}")

    async def empezar(self) -> None:
        uno, otro = self._clientes
        sala = (await uno.orden("crear_sala tiempo_turno=300"))["id_sala"]
        await otro.orden(f"unirse_sala {sala}")
        await uno.orden(f"iniciar_batalla {sala}")
        await self._esperar_el_turno(1)

    async def turno(self, movimientos: tuple[int, int]) -> None:
        pares = zip(self._clientes, movimientos, strict=True)
        await asyncio.gather(*(cliente.orden(f"ataque {numero}") for cliente, numero in pares))
        await self._esperar_el_turno(self._turno + 1)

    async def sigue(self) -> bool:
        return self._clientes[0].turno is not None

    async def cerrar(self) -> None:
        await self._clientes[0].pedir("rendirse")
        for cliente in self._clientes:
            await cliente.cerrar()

    async def _esperar_el_turno(self, turno: int) -> None:
        self._turno = turno
        for cliente in self._clientes:
            await cliente.esperar("inicio", "turno", "estado", "fin")
            while cliente.turno not in (turno, None):
                await cliente.esperar("turno", "estado", "fin")


class ConVecinos(Nuestro):
    def pareja(self, numero: int) -> Vecinos:
        return Vecinos(self.cluster.urls, numero)

    @property
    def blanco(self) -> Blanco:
        cluster = self.cluster
        return Blanco(cluster.urls, cluster.carpeta, self.pid, cluster.entorno["DATABASE_URL"])


def todos_los_casos(inventario: bucles.Inventario, remitentes: int) -> dict[str, Caso]:
    bucle = {}
    for patron, camino in inventario.rutas.items():
        bucle[f"visitante:{patron}"] = partial(bucles.ruta, camino, False, remitentes)
        bucle[f"ruta:{patron}"] = partial(bucles.ruta, camino, True, remitentes)
    for nombre, (lineas, publica) in inventario.ordenes.items():
        if publica:  # The others all meet the same refusal.
            bucle[f"visitante:{nombre}"] = partial(bucles.orden, lineas, False, remitentes)
        bucle[f"orden:{nombre}"] = partial(bucles.orden, lineas, True, remitentes)
    return CASOS | {nombre: Caso(f"`{nombre}`", uno) for nombre, uno in bucle.items()}


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--casos", nargs="+", default=["*"], help="Names, or patterns with *.")
    lector.add_argument("--listar", action="store_true", help="Print those names, and stop.")
    lector.add_argument("--segundos", type=float, default=8, help="The least that a row lasts.")
    lector.add_argument("--vistazo", type=float, default=0, help="A glance's seconds.")
    lector.add_argument("--remitentes", type=int, default=30, help="Who loop a command or a route.")
    lector.add_argument(
        "--base", choices=["sqlite", "postgres"], default="sqlite", help="For those."
    )
    lector.add_argument(
        "--datos", type=float, default=1, help="Scales the history and the pairings."
    )
    opciones = lector.parse_args()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as otro:
        todos = todos_los_casos(otro.submit(bucles.inventario).result(), opciones.remitentes)
        for patron in opciones.casos:
            if not any(fnmatchcase(nombre, patron) for nombre in todos):
                lector.error(f"No row matches {patron}. See --listar.")
        casos = {
            nombre: caso
            if nombre in CASOS
            else caso._replace(en_postgres=opciones.base != "sqlite")
            for nombre, caso in todos.items()
            if any(fnmatchcase(nombre, patron) for patron in opciones.casos)
        }
        if opciones.listar:
            print(*casos, sep="\n")
        else:
            sys.exit(not all(_tabla(list(casos.values()), otro, opciones)))


def _tabla(casos: list[Caso], otro: Executor, opciones: argparse.Namespace) -> list[bool]:
    print("| Meanwhile | What it got | p50, ms | p99, ms | Worst, ms | Nodes restarted | Holds |")
    print("| --- " * 7 + "|", flush=True)
    cumplen, purga = [], CASOS["recibos"]
    if en_postgres := [caso for caso in casos if caso.en_postgres]:
        with (
            Postgres(carpeta_de_programas()) as postgres,
            montar(opciones, en_postgres, postgres.base_nueva()) as servidor,
        ):
            cumplen += [_fila(servidor, caso, otro, opciones) for caso in en_postgres]
    if en_sqlite := [caso for caso in casos if not caso.en_postgres]:
        with montar(opciones, en_sqlite) as servidor:
            for caso in en_sqlite:
                # A node's first purge comes a minute after its start.
                while (
                    caso is purga and estorbos.recibos_viejos(servidor.blanco) == estorbos.RECIBOS
                ):
                    time.sleep(0.5)
                cumplen.append(_fila(servidor, caso, otro, opciones))
                if caso is purga:
                    estorbos.olvidar_los_recibos(servidor.blanco)
    return cumplen


def montar(opciones: argparse.Namespace, casos: list[Caso], postgres: str = "") -> ConVecinos:
    historia, cruces = (round(opciones.datos * n) for n in (bucles.HISTORIA, bucles.CRUCES))
    recibos = estorbos.RECIBOS if CASOS["recibos"] in casos else 0
    entrenadores = max(ENTRENADORES + clases.CUENTAS, estorbos.ENTRENADORES + opciones.remitentes)
    servidor = ConVecinos(entrenadores, batallas=historia, postgres=postgres)
    guion = (
        "from benchmarks.carga import bucles, clases, estorbos, temporada;"
        f"estorbos.preparar({recibos}); bucles.preparar({opciones.remitentes}, {cruces})"
    )
    if CASOS["clases"] in casos:
        guion += f"; clases.preparar({ENTRENADORES})"
    if CASOS["temporada"] in casos:
        guion += "; temporada.preparar()"
    orden = procesos.orden_propia("shell", "--no-imports", "-c", guion)
    subprocess.run(orden, env=servidor.cluster.entorno, check=True, stdout=subprocess.DEVNULL)
    return servidor


def _fila(servidor: ConVecinos, caso: Caso, otro: Executor, opciones: argparse.Namespace) -> bool:
    antes = set(servidor.cluster.ficha.nodos)
    esperas, vistazo = list[float](), 0 if caso in CASOS.values() else opciones.vistazo
    for segundos in filter(None, (vistazo, opciones.segundos)):
        with medida.sin_recolector():
            hecho, nuevas = uvloop.run(medir(servidor, caso, otro, segundos))
        esperas += nuevas
        if 1000 * max(esperas) < HOLGADO_MS:
            break
    reinicios = len(antes - set(servidor.cluster.ficha.nodos))
    percentiles = statistics.quantiles([1000 * s for s in esperas], n=100, method="inclusive")
    p50, p99, peor = percentiles[49], percentiles[98], 1000 * max(esperas)
    cumple = not reinicios and (peor < PAUSA_MS if caso.es_averia else p99 < caso.p99_ms)
    cumple &= not isinstance(hecho, estorbos.Incompleto)
    celdas = [caso.titulo, hecho, *map(cifra, (p50, p99, peor)), str(reinicios)]
    print(f"| {' | '.join(celdas)} | {'Yes' if cumple else 'NO'} |", flush=True)
    return cumple


async def medir(
    servidor: ConVecinos, caso: Caso, otro: Executor, segundos: float
) -> tuple[str, list[float]]:
    parejas, esperas = await medida.sentar(servidor, BATALLAS), list[float]()
    estorbo = asyncio.get_running_loop().run_in_executor(
        otro, caso.estorbo, servidor.blanco, time.monotonic() + segundos
    )

    async def jugar(pareja: medida.Pareja, azar: Random) -> None:
        while not estorbo.done():
            await asyncio.sleep(azar.uniform(0, 2 * RITMO))
            antes, turno = time.perf_counter(), list[float]()
            await medida.jugar_un_turno(pareja, azar, turno)
            esperas.extend(turno)
            # A stall counts once for each turn that it held up, even between two battles.
            entero = time.perf_counter() - antes
            if (parado := entero if entero - turno[0] > 1 else turno[0]) > RITMO:
                esperas.extend(parado - n * RITMO for n in range(1, int(parado / RITMO)))

    async with asyncio.timeout(segundos + 600):
        await asyncio.gather(*(jugar(pareja, Random(n)) for n, pareja in enumerate(parejas)))
        for pareja in parejas:
            await pareja.cerrar()
    return await estorbo, esperas


if __name__ == "__main__":
    main()
