"""Pokebatalla, Pokémon Showdown and the bare daphne floor, in one run. See docs/performance.md.

    python -m benchmarks.comparar

Needs Linux, Node.js and npm. It prints Markdown tables, and with `--grafica` draws the chart.
"""

import argparse
import os
import statistics
import sys
from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from pathlib import Path

import platformdirs
import psutil
import uvloop

from benchmarks.carga import grafica, medida, motores, showdown
from benchmarks.carga.grafica import Tabla, cifra
from benchmarks.carga.medida import Medida, Servidor
from benchmarks.carga.nuestro import Nuestro
from benchmarks.carga.suelo import Suelo

NUESTRO, SHOWDOWN, SUELO = "Pokebatalla", "Showdown", "daphne floor"
ESPEJO = "Pokebatalla, espejo"
# Of each of our two rows to Showdown's.
RAZONES = {
    "CPU per turn": "cpu_ms",
    "Turns/s": "turnos_por_segundo",
    "p50": "p50_ms",
    "p99": "p99_ms",
    "Memory": "memoria_mb",
}


def main() -> None:
    opciones = _opciones()
    servidores: dict[str, Callable[[int], Servidor]] = {
        NUESTRO: lambda n: Nuestro(2 * n),
        ESPEJO: lambda n: Nuestro(2 * n, espejo=True),
    }
    if not opciones.solo_nuestro:
        paquete = showdown.instalar(opciones.showdown)
        _aislar_la_red()
        servidores |= {SHOWDOWN: lambda _: showdown.Showdown(paquete), SUELO: lambda _: Suelo()}
    medida.permitir_muchos_sockets()
    medir = partial(medida.medir, calentar=opciones.calentar, segundos=opciones.segundos)
    rondas: dict[tuple[int, str], list[Medida]] = {}
    for ronda in range(1, opciones.rondas + 1):
        for batallas in opciones.batallas:
            for nombre, crear in servidores.items():
                with crear(batallas) as servidor:
                    hecha = uvloop.run(medir(servidor, batallas))
                rondas.setdefault((batallas, nombre), []).append(hecha)
                print(f"round {ronda}: {_fila(batallas, nombre, hecha)}", file=sys.stderr)
    tabla = {
        batallas: {nombre: medida.mediana(rondas[batallas, nombre]) for nombre in servidores}
        for batallas in opciones.batallas
    }
    _imprimir(tabla)
    if not opciones.solo_nuestro:
        _imprimir_razones(tabla, paquete, opciones.rondas)
    if opciones.grafica:
        opciones.grafica.write_text(grafica.dibujar(tabla))


def _opciones() -> argparse.Namespace:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--batallas", type=int, nargs="+", default=[1, 50, 300])
    lector.add_argument("--rondas", type=int, default=3)
    lector.add_argument("--calentar", type=float, default=8, help="Seconds before measuring.")
    lector.add_argument("--segundos", type=float, default=6)
    lector.add_argument("--solo-nuestro", action="store_true")
    lector.add_argument("--grafica", type=Path, help="Where to write the SVG.")
    instalado = platformdirs.user_cache_path("pokebatalla") / "showdown"
    lector.add_argument("--showdown", type=Path, default=instalado, help="Where to install it.")
    return lector.parse_args()


def _aislar_la_red() -> None:
    """Start again in a network namespace with loopback alone, where Showdown can reach nobody."""
    if not os.environ.get("POKEBATALLA_AISLADO"):
        os.environ["POKEBATALLA_AISLADO"] = "1"
        guion = 'ip link set lo up && exec "$@"'
        orden = [sys.executable, "-m", "benchmarks.comparar", *sys.argv[1:]]
        os.execvp("unshare", ["unshare", "-rn", "sh", "-c", guion, "sh", *orden])


def _fila(batallas: int, nombre: str, m: Medida) -> str:
    cifras = [cifra(valor) if valor else "" for valor in astuple(m)[:6]]
    return f"| {batallas} | {nombre} | {' | '.join(cifras)} |"


def _imprimir(tabla: Tabla) -> None:
    print(f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB\n")
    print(
        "| Battles | Server | CPU per turn, ms | Turns/s | p50, ms | p99, ms | Memory, MB", end=""
    )
    print(" | Turns a battle |\n" + "| --- " * 8 + "|")
    for batallas, fila in tabla.items():
        for nombre, hecha in fila.items():
            print(_fila(batallas, nombre, hecha))


def _imprimir_razones(tabla: Tabla, paquete: Path, rondas: int) -> None:
    print(f"\n| Battles | To Showdown | {' | '.join(RAZONES)} |\n" + "| --- " * 7 + "|")
    for batallas, fila in tabla.items():
        for quien in (NUESTRO, ESPEJO):
            nuestra, suya = vars(fila[quien]), vars(fila[SHOWDOWN])
            razones = (f"{nuestra[campo] / suya[campo]:.2f}" for campo in RAZONES.values())
            print(f"| {batallas} | {quien} | {' | '.join(razones)} |")
    nuestro = statistics.median(motores.nuestro(2) for _ in range(rondas))
    suyo = statistics.median(motores.de_showdown(paquete, 4) for _ in range(rondas))
    print(f"\nEngine alone, turns per CPU second: {cifra(nuestro)} to {cifra(suyo)}")


if __name__ == "__main__":
    main()
