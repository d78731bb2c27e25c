"""Whether an analysis tells the truth, and what it costs. See docs/academy.md.

    python -m benchmarks.analisis [--filas curva consejos coste] [--guardar FOLDER]

It exits with 1 if a row misses its target. The bystander's row is in `benchmarks.vecino`.
"""

import argparse
import pickle
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from academia.analisis import curva, informe
from academia.analisis.ensayos import Ensayos
from batallas import reglamentos
from batallas.bots import DIFICULTADES, armar_equipo
from batallas.bots.lineas import elegir_linea
from batallas.combate import Combate
from batallas.motor.estado import Desenlace, Instantanea
from batallas.variantes import VARIANTES
from benchmarks.profundidad import Fila
from entrenadores.reglas import NIVEL_INICIAL, Ejemplar
from pokebatalla.bots.catalogo import leer_catalogo
from taller.cuentas import intervalo

FILAS = ("curva", "consejos", "coste")
MEZCLA = list(product(DIFICULTADES, repeat=2))
# Who plays on after the choice: the one advised, then the rival. These are the shipped bots, which
# get a player's view, and not the imagined players that the analysis confirms with.
CONTINUAN = list(product(("normal", "dificil"), repeat=2))
catalogo = cache(leer_catalogo)


class Jugada(NamedTuple):
    """A whole battle."""

    instantanea: Instantanea
    semilla: str
    jugadas: str
    desenlace: Desenlace


def terminar(combate: Combate, bots: Sequence[str], semilla: str) -> Desenlace:
    while combate.desenlace is None:
        for lado in combate.pendientes():
            vista, azar = combate.vista(lado), Random(f"{semilla}:{lado}:{combate.estado.turno}")
            linea = elegir_linea(bots[lado], vista, azar, catalogo)
            combate.elegir(lado, combate.estado.acciones(lado)[vista["acciones"].index(linea)])
    return combate.desenlace


def jugar(variante: str, bots: Sequence[str], semilla: str) -> Jugada:
    """Where nothing is lent, three random species meet the team that a practice would bring."""
    azar = Random(semilla)
    especies = azar.sample(list(catalogo().especies.values()), 3)
    uno = [Ejemplar.de(especie, NIVEL_INICIAL, id) for id, especie in enumerate(especies, 1)]
    otro = armar_equipo(catalogo(), uno, azar)
    instantanea = VARIANTES[variante].preparar(catalogo(), uno, otro, azar)
    combate = Combate(instantanea, semilla)
    desenlace = terminar(combate, bots, semilla)
    return Jugada(instantanea, semilla, combate.jugadas, desenlace)


def trazar(batalla: Jugada) -> list[float]:
    """The positions that were still open."""
    estados = [estado for estado, _ in reglamentos.repetir(*batalla[:3])]
    return curva.trazar(Ensayos(estados[-1].instantanea, catalogo()), estados)[:-1]


def analizar(batalla: Jugada) -> tuple[informe.Informe, float]:
    antes = time.process_time()
    return informe.analizar(*batalla, catalogo()), time.process_time() - antes


def repetir(batalla: Jugada, lado: int, momento: Any, veces: int) -> list[int]:
    """What the advice gains over the choice in each replay: 1, 0 or -1. Both meet the same dice."""
    estado = informe.reconstruir(*batalla[:3])[momento["turno"] - 1].antes

    def gana(letra: str, n: int) -> bool:
        semilla = f"otra vez:{batalla.semilla}:{momento['turno']}:{n}"
        combate = Combate(estado.instantanea, semilla)
        combate.estado, combate._elecciones = estado, reglamentos.sin_elegir(estado)
        combate.elegir(lado, next(a for a in estado.acciones(lado) if a.letra == letra))
        bots = CONTINUAN[n % len(CONTINUAN)]
        return terminar(combate, bots[::-1] if lado else bots, semilla).ganador == lado

    return [gana(momento["mejor"], n) - gana(momento["jugada"], n) for n in range(veces)]


class Banco:
    """With a folder, it keeps each result there, so that a run that was stopped goes on."""

    def __init__(self, opciones: argparse.Namespace) -> None:
        self.opciones = opciones

    def hacer(self, nombre: str, funcion: Callable[..., Any], *argumentos: Any) -> Any:
        if not self.opciones.guardar:
            return funcion(*argumentos)
        archivo = self.opciones.guardar / f"{funcion.__name__}-{nombre}"
        if not archivo.exists():
            archivo.parent.mkdir(parents=True, exist_ok=True)
            archivo.write_bytes(pickle.dumps(funcion(*argumentos)))
        return pickle.loads(archivo.read_bytes())

    def batalla(self, variante: str, bots: Sequence[str], numero: int) -> Any:
        semilla = f"{self.opciones.semilla}-{variante}-{'-'.join(bots)}-{numero}"
        return self.hacer(semilla, jugar, variante, bots, semilla)

    def curva(self) -> Iterator[Fila]:
        batallas = [
            self.batalla("espejo", MEZCLA[n % len(MEZCLA)], n) for n in range(self.opciones.curvas)
        ]
        puntos = [
            [(p, float(b.desenlace.ganador == 0)) for p in self.hacer(b.semilla, trazar, b)]
            for b in batallas
            if b.desenlace.ganador is not None
        ]
        brier, margen = _razon([[(p - gano) ** 2 for p, gano in suyos] for suyos in puntos])
        titulo = f"Brier score of the curve, {len(puntos)} battles"
        yield Fila(titulo, f"{brier:.3f} ± {margen:.3f}", "At most 0.18", brier <= 0.18)
        for n in range(5):
            quinto = [[par for par in suyos if int(5 * par[0]) == n] for suyos in puntos]
            dicho, _ = _razon([[100 * p for p, _ in suyos] for suyos in quinto])
            visto, margen = _razon([[100 * gano for _, gano in suyos] for suyos in quinto])
            titulo = f"Where it says {20 * n}% to {20 * n + 20}%, {dicho:.1f}% on average"
            valor = f"Won {visto:.1f}% ± {margen:.1f}"
            yield Fila(titulo, valor, "Within 7 points", abs(visto - dicho) <= 7)

    def consejos(self) -> Iterator[Fila]:
        perdidas, con_error, errores = 0, 0, []
        for n in range(self.opciones.derrotas):
            bots = ("dificil", "normal") if n % 2 else ("normal", "dificil")
            batalla = self.batalla("espejo", bots, 10**6 + n)
            if batalla.desenlace.ganador == bots.index("dificil"):
                hallados = self._errores(batalla)
                perdidas += 1
                con_error += any(bots[lado] == "normal" for _, lado, _ in hallados)
                errores += hallados
        titulo = "Battles that `normal` loses to `dificil` in which an error of its is found"
        yield Fila(titulo, _parte(con_error, perdidas), "At least half", 2 * con_error >= perdidas)
        Random(0).shuffle(errores)
        yield from self._repetidos("those battles", errores[: self.opciones.errores])
        otros = [error for batalla in self._variadas() for error in self._errores(batalla)]
        Random(0).shuffle(otros)
        yield from self._repetidos("all four variants", otros[: self.opciones.errores // 2])

    def coste(self) -> Iterator[Fila]:
        segundos = [self.hacer(b.semilla, analizar, b)[1] for b in self._variadas()]
        valor = f"Mean {statistics.mean(segundos):.2f} s, worst {max(segundos):.2f} s"
        titulo = f"CPU for both players, {len(segundos)} battles of all four variants"
        yield Fila(titulo, valor, "At most 3 s", max(segundos) <= 3)

    def _variadas(self) -> list[Jugada]:
        casos = list(product(MEZCLA, VARIANTES))
        return [self.batalla(variante, bots, 2 * 10**6) for bots, variante in casos]

    def _errores(self, batalla: Jugada) -> list[tuple[Jugada, int, Any]]:
        lados = self.hacer(batalla.semilla, analizar, batalla)[0]["lados"]
        return [
            (batalla, lado, momento)
            for lado, suyo in enumerate(lados)
            for momento in suyo["momentos"]
            if momento["clase"] == "error"
        ]

    def _repetidos(self, donde: str, errores: list[tuple[Jugada, int, Any]]) -> Iterator[Fila]:
        if not errores:
            return
        veces, ganancias = self.opciones.repeticiones, []
        for batalla, lado, m in errores:
            nombre = f"{batalla.semilla}-{lado}-{m['turno']}-{ord(m['mejor'])}-{veces}"
            ganancias.append(
                100 * statistics.mean(self.hacer(nombre, repetir, batalla, lado, m, veces))
            )
        media, margen = _razon([[ganancia] for ganancia in ganancias])
        titulo = (
            f"The advice's gain, for {len(errores)} errors of {donde}, each replayed {veces} times"
        )
        yield Fila(titulo, f"{media:+.1f} ± {margen:.1f} points", "At least 20", media >= 20)
        peores = sum(ganancia < 0 for ganancia in ganancias)
        cumple = 10 * peores < len(errores)
        yield Fila("Those in which it did worse", _parte(peores, len(errores)), "Under 10%", cumple)


def _razon(grupos: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The mean of all, and its 95% margin. A group's values are not independent, but groups are."""
    total = sum(map(len, grupos))
    media = sum(map(sum, grupos)) / total
    restos = sum((sum(grupo) - media * len(grupo)) ** 2 for grupo in grupos)
    return media, 1.96 * restos**0.5 / total


def _parte(casos: int, total: int) -> str:
    desde, hasta = intervalo(casos, total)
    return f"{casos} of {total}: {casos / total:.0%} ({100 * desde:.0f} to {100 * hasta:.0f})"


def main() -> int:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--filas", nargs="+", choices=FILAS, default=FILAS)
    lector.add_argument("--semilla", type=int, default=1, help="tune from 1000000 on")
    lector.add_argument("--curvas", type=int, default=500, help="battles for the curve")
    lector.add_argument("--derrotas", type=int, default=70, help="of normal against dificil")
    lector.add_argument("--errores", type=int, default=40, help="how many of theirs to replay")
    lector.add_argument("--repeticiones", type=int, default=24, help="of each choice")
    lector.add_argument("--guardar", type=Path, help="a folder that keeps results between runs")
    opciones = lector.parse_args()
    banco, cumple = Banco(opciones), True
    print("| Measure | Measured | Target |\n| --- | --- | --- |", flush=True)
    for nombre in opciones.filas:
        for fila in getattr(banco, nombre)():
            cumple &= fila.cumple
            meta = fila.meta if fila.cumple else f"{fila.meta}: **missed**"
            print(f"| {fila.medida} | {fila.valor} | {meta} |", flush=True)
    return 0 if cumple else 1


if __name__ == "__main__":
    sys.exit(main())
