"""The maze solver's figures: `python -m benchmarks.laberintos [MAZES PER FAMILY]`.

It times the whole analysis that the editor asks for, on generated mazes of 50 rooms and 15 keys,
and then how late an event loop wakes while a search runs in another thread, as on a node.
"""

import asyncio
import os
import statistics
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.ajustes"
django.setup()

from laberintos.solucionador import Presupuesto, analizar  # noqa: E402
from tests.laberintos.generados import FAMILIAS, grande  # noqa: E402


def medir(familia: str, cuantos: int) -> str:
    tiempos, definitivos, pares = [], 0, []
    for semilla in range(cuantos):
        plano = grande(familia, semilla)
        # Processor time, so that the figure is the solver's and not the machine's other work.
        inicio = time.process_time()
        analisis = analizar(plano, Presupuesto())
        tiempos.append(1000 * (time.process_time() - inicio))
        definitivos += analisis.completo
        pares.append(analisis.solucion.par or 0)
    return (
        f"| {familia} | {definitivos}/{cuantos} | {max(pares)} "
        f"| {statistics.median(tiempos):.0f} ms | {max(tiempos):.0f} ms |"
    )


async def retrasos() -> list[float]:
    plano = grande("llaves_iguales", 0, total=200, llaves=60)
    busqueda = asyncio.ensure_future(asyncio.to_thread(analizar, plano, Presupuesto()))
    medidos = []
    while not busqueda.done():
        inicio = time.perf_counter()
        await asyncio.sleep(0.002)
        medidos.append(1000 * (time.perf_counter() - inicio) - 2)
    return sorted(medidos)


if __name__ == "__main__":
    print("| Family | Definite | Longest par | Median | Worst |\n| --- | --- | --- | --- | --- |")
    for familia in FAMILIAS:
        print(medir(familia, int(sys.argv[1]) if len(sys.argv) > 1 else 50), flush=True)
    tarde = asyncio.run(retrasos())
    print(
        f"\nEvent loop's delay during a capped search: median {tarde[len(tarde) // 2]:.1f}"
        f" ms, 99th percentile {tarde[len(tarde) * 99 // 100]:.1f} ms, worst {tarde[-1]:.1f} ms"
    )
