"""What the bots' box and a marking cost, and that neither changes a result. See docs/bots.md.

Run it from the repository's root: python -m benchmarks.taller [ROW…]
"""

import argparse
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from pokebatalla.bots.catalogo import leer_catalogo
from taller import cuentas, notas, proyecto, ring
from taller.balance import Balance
from taller.caja import construccion
from taller.lectura import leer_bot
from taller.partidas import Reglas

ESCALERA = Path(__file__).parents[1] / "ejemplos/escalera"
# Each solution's documented interval against `normal`.
INTERVALOS = {
    "azar": (1.7, 3.7),
    "golpe": (44.3, 50.5),
    "cruces": (67.9, 73.5),
    "apoyos": (81.9, 86.4),
    "futuro": (88.6, 92.3),
}
QUE_FALLAN = {
    "raises": "def elegir(vista): return vista['vida']",
    "never answers": "def elegir(vista):\n    while True: pass",
}
# It depends on all that could differ between two runs: the clock, the dice, a set and its memory.
CAPRICHOSO = """
import random, time
veces = 0
def elegir(vista):
    global veces
    hasta = time.time() + 0.001
    while time.time() < hasta:
        veces += random.randrange(3)
    ataques = list({a for a in vista["acciones"] if "ataque" in a}) or vista["acciones"]
    return ataques[veces % len(ataques)]
"""
# It stops by itself if the benchmark is killed.
OCUPADO = "import time\nfin = time.time() + 600\nwhile time.time() < fin: pass"


def solucion(nombre, como=None):
    return replace(leer_bot(str(ESCALERA / f"{nombre}.py")), nombre=como or nombre)


def de_un_texto(codigo):
    return proyecto.bot(notas.NOMBRE_DEL_BOT, {proyecto.PRINCIPAL: codigo})


@contextmanager
def cronometro():
    """`cpu` includes the processes that ended meanwhile, and holds on a busy machine."""
    medida, inicio, antes = SimpleNamespace(), time.perf_counter(), sum(os.times()[:4])
    yield medida
    medida.real, medida.cpu = time.perf_counter() - inicio, sum(os.times()[:4]) - antes
    medida.texto = f"{medida.real:.1f} s, and {medida.cpu:.1f} s of CPU"


def calificar(bots, reglas, opciones):
    hoja = [notas.Nota(notas.Alumno(""), bot) for bot in bots]
    notas.calificar(hoja, opciones.partidas, reglas, opciones.procesos)
    return [Balance.de(nota.resultados) for nota in hoja]


def mil(reglas, opciones):
    with cronometro() as medida:
        pareja = [solucion("golpe"), solucion("golpe", "otro")]
        ring.enfrentar(pareja, 1000, reglas, opciones.procesos)
    yield f"1,000 battles between two simple bots: {medida.texto} (target 30 s)", medida.real < 30


def clase(reglas, opciones):
    with cronometro() as medida:
        calificar([solucion("golpe", notas.NOMBRE_DEL_BOT)] * opciones.entregas, reglas, opciones)
    meta = 30 * opciones.entregas
    dicho = f"Marking {opciones.entregas} simple hand-ins: {medida.texto} (target {meta} s)"
    yield dicho, medida.real < meta


def fallos(reglas, opciones):
    for que, codigo in QUE_FALLAN.items():
        with cronometro() as medida:
            [suyo] = calificar([de_un_texto(codigo)], reglas, opciones)
        dicho = f"Marking one that {que}: {medida.texto}, with {suyo.sin_jugar} battles not played"
        yield dicho, medida.real < 60 and suyo.sin_jugar > 0


def repetida(reglas, opciones):
    """First as `calificar` does. Then in a server's slices, beside two busy processes a core."""
    bot, otra = de_un_texto(CAPRICHOSO), Balance()
    [una] = calificar([bot], reglas, opciones)
    with ExitStack() as pila:
        for _ in range(2 * (opciones.procesos or ring.nucleos())):
            ocupado = pila.enter_context(subprocess.Popen([sys.executable, "-c", OCUPADO]))
            pila.callback(ocupado.kill)
        pila.callback(ring.interrumpir)
        while otra.jugadas < una.jugadas:
            otra.avanzar(bot, opciones.partidas, reglas)
    ganadas = [[saldo.victorias for saldo in suyo.rivales.values()] for suyo in (una, otra)]
    yield f"The same files and seed, twice, once under load: wins {ganadas}", una == otra


def soluciones(reglas, opciones):
    for nombre in opciones.soluciones:
        pareja = [solucion(nombre), leer_bot("normal")]
        resultados = ring.enfrentar(pareja, 1000, reglas, opciones.procesos)
        parte = cuentas.por_parejas(resultados)[0].victorias / 10
        desde, hasta = INTERVALOS[nombre]
        dicho = f"{nombre}.py against normal: {parte}% (documented {desde} to {hasta})"
        yield dicho, desde <= parte <= hasta


FILAS = {fila.__name__: fila for fila in (mil, clase, fallos, repetida, soluciones)}


def main():
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("filas", nargs="*", metavar="ROW", help=", ".join(FILAS))
    lector.add_argument("--entregas", type=int, default=30, help="simple hand-ins to mark")
    lector.add_argument("--partidas", type=int, default=notas.PARTIDAS, help="against each rival")
    lector.add_argument("--procesos", type=int)
    lector.add_argument("--soluciones", nargs="*", choices=INTERVALOS, default=INTERVALOS)
    opciones = lector.parse_args()
    if set(opciones.filas) - FILAS.keys():
        lector.error(f"the rows are {', '.join(FILAS)}")
    reglas, cumple = Reglas("espejo", 2, leer_catalogo(), caja=construccion.preparar()), True
    for fila in opciones.filas or FILAS:
        for dicho, bien in FILAS[fila](reglas, opciones):
            print(dicho if bien else f"{dicho}: MISSED", flush=True)
            cumple &= bien
    return 0 if cumple else 1


if __name__ == "__main__":
    sys.exit(main())
