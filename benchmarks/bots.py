"""How often each bot beats the one below it, and what a choice costs. See docs/practice.md.

Run it from the repository's root: python -m benchmarks.bots
"""

import argparse
import json
import math
import statistics
import sys
import time
from collections import Counter, defaultdict
from random import Random

from batallas import bots, reglamentos
from batallas.bots import armar_equipo
from batallas.bots.lineas import elegir_linea
from entrenadores.reglas import NIVEL_INICIAL, Ejemplar
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.carpeta import CATALOGO
from sobres.reglas import Receta, sortear
from tests.apoyo.combate import empezar, jugar

METAS = {("normal", "facil"): 90, ("dificil", "normal"): 55}


def en_espejo(catalogo, azar):
    """The same three species for both sides, in the same order."""
    equipo = [
        Ejemplar.de(especie, NIVEL_INICIAL)
        for especie in azar.sample(list(catalogo.especies.values()), 3)
    ]
    return equipo, equipo


def de_novato(catalogo, azar):
    """The best three of a free pack, and the team that a bot brings against them."""
    basico = json.loads((CATALOGO / "tienda.dat").read_bytes())["sobres"][0]
    receta = Receta(basico["minimo"], basico["maximo"], basico["probabilidades"])
    sobre = [Ejemplar.de(e, NIVEL_INICIAL) for e in sortear(receta, catalogo, azar, distintos=True)]
    equipo = sorted(sobre, key=lambda pokemon: -pokemon.fuerza)[:3]
    return equipo, armar_equipo(catalogo, equipo, azar)


def elegir(dificultad, estado, lado, catalogo, azar):
    """The bot's action, by way of the view and the line, as on a server."""
    reglamento = reglamentos.de(estado.instantanea)
    vista = reglamento.presentador(estado.instantanea, ("uno", "otro")).vista(estado, lado)
    linea = elegir_linea(dificultad, vista, azar, lambda: catalogo)
    return estado.acciones(lado)[vista["acciones"].index(linea)]


def enfrentar(dificultades, repartir, semillas, tiempos=None):
    """How many battles end in each way, seen from the first bot. Sides alternate."""
    catalogo = leer_catalogo()
    resultados = Counter()
    for semilla in semillas:
        azar = Random(semilla)
        propio = semilla % 2
        equipos = repartir(catalogo, azar)

        def cronometrar(estado, lado, azar=azar, propio=propio):
            dificultad = dificultades[lado ^ propio]
            antes = time.thread_time()
            accion = elegir(dificultad, estado, lado, catalogo, azar)
            if tiempos is not None:
                tiempos[dificultad].append(time.thread_time() - antes)
            return accion

        comienzo = empezar(equipos[propio], equipos[1 - propio], catalogo.tabla)
        pasos, _ = jugar(comienzo, str(semilla), cronometrar)
        ganador = pasos[-1][0].desenlace.ganador
        resultados["nula" if ganador is None else "gana" if ganador == propio else "pierde"] += 1
    return resultados


def informar(titulo, resultados):
    """Prints the share of wins with its 95% margin, and returns it as a percentage."""
    parte = resultados["gana"] / resultados.total()
    margen = 1.96 * math.sqrt(parte * (1 - parte) / resultados.total())
    print(f"{titulo}: {parte:.1%} ± {margen:.1%}, {resultados['nula']} void")
    return 100 * parte


def main():
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--batallas", type=int, default=1000, help="battles for each pairing")
    lector.add_argument("--desde", type=int, default=0, help="first seed; tune from 1000000 on")
    opciones = lector.parse_args()
    semillas = range(opciones.desde, opciones.desde + opciones.batallas)
    tiempos = defaultdict(list)
    cumple = True
    for pareja, meta in METAS.items():
        resultados = enfrentar(pareja, en_espejo, semillas, tiempos)
        cumple &= informar(f"{' beats '.join(pareja)} (target {meta}%)", resultados) >= meta
    for dificultad in bots.DIFICULTADES:
        resultados = enfrentar(("normal", dificultad), de_novato, semillas, tiempos)
        informar(f"a newcomer who plays like normal beats {dificultad}", resultados)
    for dificultad in bots.DIFICULTADES:
        ms = [1000 * segundos for segundos in tiempos[dificultad]]
        p99 = statistics.quantiles(ms, n=100)[-1]
        print(f"a choice by {dificultad}: mean {statistics.mean(ms):.2f} ms, p99 {p99:.2f} ms")
    return 0 if cumple else 1


if __name__ == "__main__":
    sys.exit(main())
