"""How Pokebatalla holds up with many sockets and with much data. See docs/performance.md.

python -m benchmarks.escala
"""

import argparse
import asyncio
import statistics
import time

import uvloop

from benchmarks.carga import medida
from benchmarks.carga.grafica import cifra
from benchmarks.carga.medida import Gasto
from benchmarks.carga.nuestro import Jugador, Nuestro

POKEMON_POR_ENTRENADOR = 30
BATALLAS_POR_ENTRENADOR = 10
ORDENES = ("perfil", "clasificacion", "comprar_sobre basico")
_CLIENTES = 50


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--batallas", type=int, default=3500, help="At once. 0 skips this part.")
    lector.add_argument("--entrenadores", type=int, nargs="*", default=[1000, 10_000])
    lector.add_argument("--segundos", type=float, default=6, help="For each command.")
    opciones = lector.parse_args()
    medida.permitir_muchos_sockets()
    if opciones.batallas:
        _muchos_sockets(opciones.batallas)
    if opciones.entrenadores:
        _muchos_datos(opciones.entrenadores, opciones.segundos)


def _muchos_sockets(batallas: int) -> None:
    with Nuestro(2 * batallas) as servidor:
        m = uvloop.run(medida.medir(servidor, batallas, 15, 45, ritmo=5))
    print(
        f"{batallas} battles, a turn every 5 s: {cifra(m.turnos_por_segundo)} turns/s, "
        f"p50 {cifra(m.p50_ms)} ms, p99 {cifra(m.p99_ms)} ms, {cifra(m.memoria_mb)} MB, "
        f"{cifra(m.cpu_ms)} ms of CPU per turn\n"
    )


def _muchos_datos(tamanos: list[int], segundos: float) -> None:
    columnas = [_con_datos(tamano, segundos) for tamano in tamanos]
    print(f"| Measure | {' | '.join(f'{t:,} trainers' for t in tamanos)} | Ratio |")
    print("| --- " * (len(tamanos) + 2) + "|")
    for que in columnas[0]:
        valores = [columna[que] for columna in columnas]
        print(f"| {que} | {' | '.join(map(cifra, valores))} | {valores[-1] / valores[0]:.2f} |")


def _con_datos(entrenadores: int, segundos: float) -> dict[str, float]:
    servidor = Nuestro(entrenadores, POKEMON_POR_ENTRENADOR, BATALLAS_POR_ENTRENADOR * entrenadores)
    with servidor:
        arranques = []
        for _ in range(3):
            servidor.cluster.detener()
            antes = time.perf_counter()
            servidor.cluster.arrancar()
            arranques.append(time.perf_counter() - antes)
        servidor.pid = servidor.cluster.ficha.lanzador
        cifras = {}
        for orden in ORDENES:
            cpu, latencia = uvloop.run(_repetir(servidor, orden, segundos))
            cifras[f"`{orden.split()[0]}`, CPU ms"] = cpu
            cifras[f"`{orden.split()[0]}`, p50 ms"] = latencia
        turno = uvloop.run(medida.medir(servidor, _CLIENTES, segundos / 2, segundos))
    return {
        **cifras,
        "A turn, CPU ms": turno.cpu_ms,
        "A turn, p50 ms": turno.p50_ms,
        "Start-up, s": statistics.median(arranques),
    }


async def _repetir(servidor: Nuestro, orden: str, segundos: float) -> tuple[float, float]:
    """Server CPU for each command, the files' export included, and its median latency."""
    urls = servidor.cluster.urls
    jugadores = [await Jugador.entrar(urls[n % 2], n) for n in range(_CLIENTES)]
    latencias: list[float] = []

    async def insistir(jugador: Jugador, hasta: float) -> None:
        while (antes := time.perf_counter()) < hasta:
            await jugador.pedir(orden)
            latencias.append(time.perf_counter() - antes)
            await asyncio.sleep(max(0, antes + medida.PAUSA_MINIMA - time.perf_counter()))

    gasto = Gasto(servidor.pid)
    for duracion in (segundos / 2, segundos):  # The first warms up.
        latencias.clear()
        cpu, hasta = gasto.cpu(), time.perf_counter() + duracion
        await asyncio.gather(*(insistir(jugador, hasta) for jugador in jugadores))
    cpu = gasto.cpu() - cpu
    for jugador in jugadores:
        await jugador.ws.close()
    return 1000 * cpu / len(latencias), 1000 * statistics.median(latencias)


if __name__ == "__main__":
    main()
