"""What each short cut is worth: the server without it, over the whole one. See docs/performance.md.

    python -m benchmarks.trucos

Several servers are up at once and play in turn, so that the machine's drift falls on all alike.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

import uvloop

from benchmarks.carga import medida
from benchmarks.carga.medida import Gasto, Pareja, Servidor
from benchmarks.carga.nuestro import Nuestro
from benchmarks.carga.sin_truco import DESHACER

_A_LA_VEZ = 4
_SEGUNDOS_POR_VEZ = 1.2


class Carga(NamedTuple):
    batallas: int
    ritmo: float  # The least time between a battle's turns.
    columnas: tuple[str, ...]


CARGAS = {
    "sola": Carga(1, medida.PAUSA_MINIMA, ("p50",)),
    "a_tope": Carga(50, medida.PAUSA_MINIMA, ("CPU",)),
    "pausada": Carga(360, 0.6, ("CPU", "p50", "p90")),
}


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--sin", nargs="+", choices=DESHACER, default=list(DESHACER))
    lector.add_argument("--contra", type=Path, help="Measure this checkout too, as one more row.")
    lector.add_argument("--cargas", nargs="+", choices=CARGAS, default=list(CARGAS))
    lector.add_argument("--veces", type=int, default=12, help="Measures of each server.")
    opciones = lector.parse_args()
    medida.permitir_muchos_sockets()
    titulos = [f"{que}, `{carga}`" for carga in opciones.cargas for que in CARGAS[carga].columnas]
    print(f"| Without | {' | '.join(titulos)} |\n" + "| --- " * (len(titulos) + 1) + "|")
    filas = [*opciones.sin, *([opciones.contra.resolve()] if opciones.contra else [])]
    for desde in range(0, len(filas), _A_LA_VEZ):
        trucos = filas[desde : desde + _A_LA_VEZ]
        por_carga = [_razones(trucos, CARGAS[carga], opciones.veces) for carga in opciones.cargas]
        for truco in trucos:
            celdas = [f"{razon:.2f}" for razones in por_carga for razon in razones[truco]]
            print(f"| `{truco}` | {' | '.join(celdas)} |", flush=True)


def _razones(
    trucos: Sequence[str | Path], carga: Carga, veces: int
) -> dict[str | Path, list[float]]:
    with ExitStack() as pila:
        servidores = [pila.enter_context(_sin(t, carga.batallas)) for t in ("nada", *trucos)]
        entero, *cojos = uvloop.run(_alternar(servidores, carga, veces))
    return {
        truco: [cojo[que] / entero[que] for que in carga.columnas]
        for truco, cojo in zip(trucos, cojos, strict=True)
    }


def _sin(truco: str | Path, batallas: int) -> Nuestro:
    if isinstance(truco, Path):
        return Nuestro(2 * batallas, codigo=truco)
    servidor = Nuestro(2 * batallas)
    servidor.cluster.entorno.update(
        DJANGO_SETTINGS_MODULE="benchmarks.carga.sin_truco", POKEBATALLA_SIN=truco
    )
    return servidor


async def _alternar(
    servidores: Sequence[Servidor], carga: Carga, veces: int
) -> list[dict[str, float]]:
    mesas = [_Mesa(s, await medida.sentar(s, carga.batallas), carga.ritmo) for s in servidores]
    for mesa in mesas:
        await medida.escalonar(mesa.parejas)
    with medida.sin_recolector():
        for vueltas in (veces // 3, veces):  # The first warm up.
            for mesa in mesas:
                mesa.olvidar()
            # In a fixed order, a server's periodic work would always fall in or out of its time.
            for vuelta in range(vueltas):
                for mesa in Random(vuelta).sample(mesas, len(mesas)):
                    await mesa.jugar()
    await asyncio.gather(*(pareja.cerrar() for mesa in mesas for pareja in mesa.parejas))
    return [mesa.cifras() for mesa in mesas]


class _Mesa:
    """One server's battles, and what they have cost so far."""

    def __init__(self, servidor: Servidor, parejas: list[Pareja], ritmo: float) -> None:
        self.parejas, self._ritmo = parejas, ritmo
        self._gasto, self._azar = Gasto(servidor.pid), Random(1)
        self.olvidar()

    def olvidar(self) -> None:
        self._cpu = 0.0
        self._latencias: list[float] = []

    async def jugar(self) -> None:
        cpu, hasta = self._gasto.cpu(), time.perf_counter() + _SEGUNDOS_POR_VEZ
        await asyncio.gather(*(self._insistir(pareja, hasta) for pareja in self.parejas))
        self._cpu += self._gasto.cpu() - cpu

    def cifras(self) -> dict[str, float]:
        deciles = statistics.quantiles(self._latencias, n=10)
        return {"CPU": self._cpu / len(self._latencias), "p50": deciles[4], "p90": deciles[8]}

    async def _insistir(self, pareja: Pareja, hasta: float) -> None:
        toca = time.perf_counter() + self._azar.random() * self._ritmo
        while (toca := max(toca, time.perf_counter())) < hasta:
            await asyncio.sleep(toca - time.perf_counter())
            await medida.jugar_un_turno(pareja, self._azar, self._latencias)
            toca += self._ritmo


if __name__ == "__main__":
    main()
