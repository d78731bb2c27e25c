"""How long pairing takes: `python -m benchmarks.torneos [--jugadores 256] [--rondas 8]`."""

import argparse
import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from torneos.reglas import continuo, suizo
from torneos.reglas.cuadro import Cruce, Cuadro, Estado, Fase, Jugador, Sistema


def medir(sistema: Sistema, cuantos: int, rondas: int) -> list[float]:
    """CPU seconds for each round of a tournament whose winners are drawn at random."""
    azar, ahora, tiempos = Random(1), datetime.now(UTC), []
    jugadores = {n: Jugador(n, n) for n in range(1, cuantos + 1)}
    cuadro = Cuadro(sistema, Estado.EN_CURSO, jugadores, ())
    for ronda in range(1, rondas + 1):
        inicio = time.process_time()
        if sistema is Sistema.SUIZO:
            parejas = suizo.emparejar(cuadro)
        else:
            parejas = continuo.emparejar(cuadro, cuadro.activos, ahora)
        tiempos.append(time.process_time() - inicio)
        jugados = (
            Cruce(n, ronda, mesa, uno, otro, Fase.TERMINADO, ahora, azar.choice((uno, otro or uno)))
            for n, (mesa, uno, otro) in enumerate(parejas, len(cuadro.cruces) + 1)
        )
        cuadro = replace(cuadro, cruces=(*cuadro.cruces, *jugados))
    return tiempos


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--jugadores", type=int, default=256)
    lector.add_argument("--rondas", type=int, default=8)
    opciones = lector.parse_args()
    print("| System | Slowest round, CPU ms |\n| --- | ---: |")
    for sistema in (Sistema.SUIZO, Sistema.CONTINUO):
        peor = max(medir(sistema, opciones.jugadores, opciones.rondas))
        print(f"| `{sistema}` | {peor * 1000:.0f} |")


if __name__ == "__main__":
    main()
