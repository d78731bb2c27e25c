"""What skill and a collection are worth on the daily route. See docs/academy.md.

    python -m benchmarks.ruta

It exits with 1 if a row misses its target.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from academia.ruta import avance
from academia.ruta.avance import Avance
from academia.ruta.trazado import DIFICULTADES, ETAPAS, Trazado, fuerza, trazar
from batallas.bots.lineas import elegir_linea
from batallas.bots.tactico.boceto import Luchador
from batallas.bots.tactico.ensayo import Mundo, Plan, ensayar, tiradas
from batallas.bots.tactico.instinto import Cruces
from batallas.combate import Combate
from batallas.tactica.estado import Marcas
from batallas.variantes import TACTICA
from benchmarks.profundidad import Fila
from nucleo.azar import semilla
from pokebatalla.bots.catalogo import leer_catalogo
from taller.cuentas import intervalo
from taller.ring import nucleos

FINALISTAS = 5
# Imagined battles for each stage that is left. The lives are lost against `dificil`.
ENSAYOS = {"facil": 0, "normal": 2, "dificil": 10}
ENSAYOS_DE_SALIDA = 8


class Jornada(NamedTuple):
    """The stages that each player won on one day."""

    dia: str
    mayor_dano: int
    planificador: int
    coleccionista: int
    elegidos: Sequence[str]  # The collector's first three.


class MayorDano:
    """Plays as `normal` does, starts with the strongest three, and always swaps up."""

    dificultad = "normal"

    def __init__(self, trazado: Trazado, azar: Random) -> None:
        self.trazado, self.azar = trazado, azar

    def elegir(self, especies: Sequence[str]) -> Sequence[str]:
        return sorted(especies, key=self._fuerza)[:-4:-1]

    def cambiar(self, actual: Avance) -> Avance:
        sale = min(actual.equipo, key=self._fuerza)
        entra = max([sale, *actual.ofrecidos(self.trazado)], key=self._fuerza)
        return actual if entra == sale else actual.cambiar(self.trazado, sale, entra)

    def primero(self, actual: Avance) -> str:
        return actual.equipo[0]

    def _fuerza(self, especie: str) -> int:
        return fuerza(self.trazado.catalogo.especies[especie])


class Planificador(MayorDano):
    """Plays as `dificil` does, and picks, swaps and leads by imagining the battles to come."""

    dificultad = "dificil"

    def __init__(self, trazado: Trazado, azar: Random) -> None:
        super().__init__(trazado, azar)
        self._cruces = Cruces(trazado.catalogo.tabla_tactica)
        self._rivales = [self._luchadores(equipo) for equipo in trazado.rivales]
        todas = list(trazado.catalogo.especies)
        self._mios = dict(zip(todas, self._luchadores(todas), strict=True))

    def elegir(self, especies: Sequence[str]) -> Sequence[str]:
        """Duels against the day's rivals narrow the field, and whole battles decide."""
        mundos = self._lo_que_queda(0)
        duelos = [m._replace(equipo=[m.equipo[n % 3]]) for n, m in enumerate(mundos)]
        finalistas = sorted(especies, key=lambda especie: -self._nota([especie], duelos))
        trios = combinations(finalistas[:FINALISTAS], 3)
        return max(trios, key=lambda trio: self._nota(trio, mundos))

    def cambiar(self, actual: Avance) -> Avance:
        cambios = (
            actual.cambiar(self.trazado, sale, entra)
            for sale in actual.equipo
            for entra in actual.ofrecidos(self.trazado)
        )
        mundos = self._lo_que_queda(actual.etapa)
        return max([actual, *cambios], key=lambda opcion: self._nota(opcion.equipo, mundos))

    def primero(self, actual: Avance) -> str:
        mundos = self._mundos(actual.etapa, ENSAYOS_DE_SALIDA)
        return max(actual.equipo, key=lambda e: self._nota(actual.combatir(e).equipo, mundos))

    def _luchadores(self, especies: Sequence[str]) -> list[Luchador]:
        return [Luchador(p, p.salud_maxima, Marcas()) for p in self.trazado.ejemplares(especies)]

    def _lo_que_queda(self, desde: int) -> list[Mundo]:
        return [m for n in range(desde, ETAPAS) for m in self._mundos(n, ENSAYOS[DIFICULTADES[n]])]

    def _mundos(self, etapa: int, cuantos: int) -> list[Mundo]:
        astuto = DIFICULTADES[etapa] == "dificil"
        return [Mundo(self._rivales[etapa], astuto, tiradas(self.azar)) for _ in range(cuantos)]

    def _nota(self, especies: Sequence[str], mundos: Sequence[Mundo]) -> float:
        equipo = [self._mios[especie] for especie in especies]
        for luchador in equipo:
            luchador.equipo = equipo
        return sum(
            ensayar(self._cruces, equipo, equipo[0], mundo.equipo[0], mundo, Plan(equipo[0]))[0]
            for mundo in mundos
        )


def recorrer(jugador: MayorDano, coleccion: Collection[str]) -> tuple[int, Sequence[str]]:
    """The stages won, and the three that started."""
    trazado = jugador.trazado
    elegidos = jugador.elegir([*trazado.prestados, *trazado.admitidos(coleccion)])
    actual = avance.empezar(trazado, coleccion, elegidos)
    while not actual.terminado:
        if actual.puede_cambiar:
            actual = jugador.cambiar(actual)
        actual = actual.combatir(jugador.primero(actual))
        actual = actual.ganar() if _gana(jugador, actual) else actual.perder()
    return actual.etapa, elegidos


def _gana(jugador: MayorDano, actual: Avance) -> bool:
    trazado, azar = jugador.trazado, jugador.azar
    uno, otro = map(trazado.ejemplares, (actual.equipo, trazado.rivales[actual.etapa]))
    combate = Combate(TACTICA.preparar(trazado.catalogo, uno, otro, azar), semilla(azar))
    bots = jugador.dificultad, DIFICULTADES[actual.etapa]
    while (desenlace := combate.desenlace) is None:
        for lado in combate.pendientes():
            combate.elegir(lado, elegir_linea(bots[lado], combate.vista(lado), azar))
    return _gana(jugador, actual) if desenlace.ganador is None else desenlace.ganador == 0


def jugar(dia: date) -> Jornada:
    catalogo = leer_catalogo()
    trazado = trazar(dia, catalogo)
    mayor_dano, _ = recorrer(MayorDano(trazado, Random(f"{dia} 1")), ())
    planificador, _ = recorrer(Planificador(trazado, Random(f"{dia} 2")), ())
    con_todo = recorrer(Planificador(trazado, Random(f"{dia} 3")), catalogo.especies)
    return Jornada(dia.isoformat(), mayor_dano, planificador, *con_todo)


def _media(valores: Sequence[int]) -> str:
    margen = 1.96 * statistics.stdev(valores) / len(valores) ** 0.5
    return f"{statistics.mean(valores):.2f} ± {margen:.2f}"


def filas(jornadas: Sequence[Jornada]) -> Iterator[Fila]:
    yield Fila("Stages of the largest damage", _media([j.mayor_dano for j in jornadas]))
    yield Fila("Stages of the planner", _media([j.planificador for j in jornadas]))
    mas = [j.planificador - j.mayor_dano for j in jornadas]
    yield Fila("The planner's lead", _media(mas), "At least 1.5", statistics.mean(mas) >= 1.5)
    completas, dias = sum(j.planificador == ETAPAS for j in jornadas), len(jornadas)
    desde, hasta = intervalo(completas, dias)
    valor = f"{completas / dias:.1%} ({100 * desde:.1f} to {100 * hasta:.1f})"
    yield Fila("Days that it clears", valor, "5% to 30%", 0.05 <= completas / dias <= 0.3)
    mas = [j.coleccionista - j.planificador for j in jornadas]
    cumple = 0.3 <= statistics.mean(mas) <= 1.2
    yield Fila("Stages that a full collection adds", _media(mas), "0.3 to 1.2", cumple)
    elegidos = Counter(especie for j in jornadas for especie in j.elegidos)
    ((favorita, veces),) = elegidos.most_common(1)
    titulo = f"Its teams with its most picked species, `{favorita}`"
    yield Fila(titulo, f"{veces / dias:.1%}", "At most 25%", 4 * veces <= dias)
    especies = leer_catalogo().especies
    parte = sum(n for e, n in elegidos.items() if especies[e].rareza == "comun") / elegidos.total()
    yield Fila("Its picks that are common", f"{parte:.1%}", "At least 20%", parte >= 0.2)
    yield Fila("Species that it picks", f"{len(elegidos)} of {len(especies)}")


def main() -> int:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument(
        "--desde", type=date.fromisoformat, default="2029-01-01", help="tune before 2028"
    )
    lector.add_argument("--dias", type=int, default=365)
    lector.add_argument("--procesos", type=int, default=nucleos())
    lector.add_argument("--guardar", type=Path, help="keep each day here, and resume from it")
    opciones = lector.parse_args()
    hechas = {}
    if opciones.guardar and opciones.guardar.exists():
        guardadas = map(json.loads, opciones.guardar.read_text().splitlines())
        hechas = {jornada.dia: jornada for jornada in map(Jornada._make, guardadas)}
    dias = [opciones.desde + timedelta(days=n) for n in range(opciones.dias)]
    with ProcessPoolExecutor(opciones.procesos) as procesos:
        for jornada in procesos.map(jugar, [dia for dia in dias if str(dia) not in hechas]):
            hechas[jornada.dia] = jornada
            if opciones.guardar:
                with opciones.guardar.open("a") as archivo:
                    print(json.dumps(jornada), file=archivo)
    tabla = list(filas([hechas[str(dia)] for dia in dias]))
    print("| Measure | Measured | Target |\n| --- | --- | --- |")
    for fila in tabla:
        print(
            f"| {fila.medida} | {fila.valor} | {fila.meta}{'' if fila.cumple else ': **missed**'} |"
        )
    return 0 if all(fila.cumple for fila in tabla) else 1


if __name__ == "__main__":
    sys.exit(main())
