"""What the bots' box costs, and that it changes no result. See docs/bots.md.

Run it from the repository's root: python -m benchmarks.taller
"""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path

from pokebatalla.bots.catalogo import leer_catalogo
from taller import cuentas, notas, ring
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


def solucion(nombre):
    return leer_bot(str(ESCALERA / f"{nombre}.py"))


def cronometrar(funcion, *argumentos):
    inicio = time.perf_counter()
    return funcion(*argumentos), time.perf_counter() - inicio


def main():
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--entregas", type=int, default=30, help="simple hand-ins to mark")
    lector.add_argument("--soluciones", nargs="*", choices=INTERVALOS, default=INTERVALOS)
    opciones = lector.parse_args()
    reglas, simple = (
        Reglas("espejo", 2, leer_catalogo(), caja=construccion.preparar()),
        solucion("golpe"),
    )

    _, segundos = cronometrar(
        ring.enfrentar, [simple, replace(simple, nombre="otro")], 1000, reglas
    )
    print(f"1,000 battles between two simple bots: {segundos:.1f} s (target 30)", flush=True)
    cumple = segundos < 30

    nota = notas.Nota(notas.Alumno(""), replace(simple, nombre=notas.NOMBRE_DEL_BOT))
    tiempos = [cronometrar(nota.jugar, 200, reglas, None, id)[1] for _ in range(opciones.entregas)]
    if tiempos:
        media = sum(tiempos) / len(tiempos)
        print(f"Marking {len(tiempos)} hand-ins: {media:.1f} s each (target 30)", flush=True)
        cumple &= media < 30

    for nombre in opciones.soluciones:
        resultados = ring.enfrentar([solucion(nombre), leer_bot("normal")], 1000, reglas)
        parte = cuentas.por_parejas(resultados)[0].victorias / 10
        desde, hasta = INTERVALOS[nombre]
        print(f"{nombre}.py against normal: {parte}% (documented {desde} to {hasta})", flush=True)
        cumple &= desde <= parte <= hasta
    return 0 if cumple else 1


if __name__ == "__main__":
    sys.exit(main())
