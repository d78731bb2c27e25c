"""How much skill decides under the tactical rules. See docs/depth.md.

    python -m benchmarks.profundidad

It exits with 1 if a row misses its target.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple

from batallas.bots.lineas import elegir_linea
from batallas.combate import Combate
from batallas.tactica.efectos import TIPOS_INMUNES
from pokebatalla.bots.catalogo import leer_catalogo
from taller.cuentas import intervalo
from taller.partidas import Reglas
from taller.ring import nucleos

# Each one-trick bot's kinds of effect.
TRUCOS = {
    "raise": {"etapa_propia"},
    "inflict a status": {"condicion"},
    "heal or protect": {"curar", "proteger"},
}
FILAS = ("espejo", "tactica", "trucos", "lados", "especies")
MINIMO_DE_ELECCIONES = 100  # Of a species, for its share to be ranked.


class Medida(NamedTuple):
    """One battle. Its pairs are by bot, not by side."""

    ganador: int | None
    turnos: int  # Picks and replacements included, as a player sees them numbered.
    al_limite: bool
    segundos: list[float]  # Of CPU, for each of the first bot's choices.
    prestados: list[str]
    equipos: list[list[str]]


class Fila(NamedTuple):
    medida: str
    valor: str
    meta: str = ""
    cumple: bool = True


Jugar = Callable[[str, tuple[str, str], Sequence[int]], list[Medida]]


def con_un_truco(clases: set[str], vista: Any, azar: Random) -> str:
    """It picks those that know the trick, uses it whenever it can work, and else plays `normal`."""

    def trucos(pokemon: Any) -> list[tuple[str, Any]]:
        apoyos = [m for m in pokemon["movimientos"] if not m["poder"]]
        return [(m["nombre"], e) for m in apoyos for e in m["efectos"] if e["clase"] in clases]

    if vista["fase"] == "equipo":
        seis = sorted(azar.sample(vista["prestados"], 6), key=lambda p: not trucos(p))
        return "elegir " + ",".join(str(pokemon["id"]) for pokemon in seis[:3])
    llegan = {opcion["nombre"] for opcion in vista["opciones"] if opcion["efectividad"]}
    for nombre, efecto in trucos(vista["propio"]["activo"]):
        if nombre in llegan and f"ataque {nombre}" in vista["acciones"] and _sirve(efecto, vista):
            return f"ataque {nombre}"
    return elegir_linea("normal", vista, azar)


def _sirve(efecto: Any, vista: Any) -> bool:
    propio, rival = vista["propio"]["activo"], vista["rival"]["activo"]
    match efecto["clase"]:
        case "etapa_propia":  # Going on to +6 would only make it weaker.
            return bool(efecto["cantidad"] > 0 and propio["etapas"][efecto["cual"]] < 2)
        case "condicion":
            duerme = any(pokemon["condicion"] == "sueno" for pokemon in vista["rival"]["equipo"])
            inmune = not TIPOS_INMUNES[efecto["cual"]].isdisjoint(rival["tipos"])
            return not (rival["condicion"] or inmune or (efecto["cual"] == "sueno" and duerme))
        case "curar":
            return bool(2 * propio["salud_actual"] <= propio["salud_maxima"])
        case _:
            return not vista["propio"]["protegio"]


def medir(semilla: int, variante: str, bots: tuple[str, str], numero: int) -> Medida:
    """The ring's battle of that number: the first bot is on side 0 in the even ones."""
    reglas, segundos = Reglas(variante, semilla, leer_catalogo()), []
    combate: Combate = reglas.combate(numero, ("uno", "otro"))
    while (desenlace := combate.desenlace) is None:
        for lado in combate.pendientes():
            cual, vista = lado ^ numero % 2, combate.vista(lado)
            azar, antes = Random(reglas.azar(numero, lado, vista["turno"])), time.process_time()
            if bots[cual] in TRUCOS:
                linea = con_un_truco(TRUCOS[bots[cual]], vista, azar)
            else:
                linea = elegir_linea(bots[cual], vista, azar)
            if cual == 0 and len(vista["acciones"]) > 1:
                segundos.append(time.process_time() - antes)
            combate.elegir(lado, linea)
    estado, instantanea = combate.estado, combate.estado.instantanea
    return Medida(
        None if desenlace.ganador is None else desenlace.ganador ^ numero % 2,
        estado.turno - 1,
        bool(estado.en_pie(0) and estado.en_pie(1)),
        segundos,
        [pokemon.especie for pokemon in instantanea.prestados],
        [[pokemon.especie for pokemon in instantanea.equipos[n ^ numero % 2]] for n in (0, 1)],
    )


def _parte(aciertos: int, total: int) -> str:
    desde, hasta = intervalo(aciertos, total)
    return f"{aciertos / total:.1%} ({100 * desde:.1f} to {100 * hasta:.1f})"


def _victorias(medida: str, medidas: list[Medida], minimo: int, maximo: int, meta: str) -> Fila:
    ganadas = sum(m.ganador == 0 for m in medidas)
    cumple = minimo <= 100 * ganadas / len(medidas) <= maximo
    return Fila(medida, _parte(ganadas, len(medidas)), meta, cumple)


def filas(cuales: Sequence[str], jugar: Jugar, batallas: int) -> Iterator[Fila]:
    for variante, meta in (("espejo", 85), ("tactica", 80)):
        if variante in cuales:
            medidas = jugar(variante, ("dificil", "normal"), range(batallas))
            titulo = f"`dificil` against `normal`, in `{variante}`"
            yield _victorias(titulo, medidas, meta, 100, f"At least {meta}%")
            ms = 1000 * statistics.mean(s for medida in medidas for s in medida.segundos)
            yield Fila("Its mean CPU time for a choice", f"{ms:.1f} ms", "At most 20 ms", ms <= 20)
    for truco in TRUCOS if "trucos" in cuales else ():
        medidas = jugar("espejo", (truco, "dificil"), range(batallas))
        yield _victorias(f"Always {truco}, against `dificil`", medidas, 0, 35, "At most 35%")
    if "lados" in cuales:
        medidas = jugar("espejo", ("normal", "normal"), range(0, 8 * batallas, 2))
        yield _victorias("The first side, with `normal` on both", medidas, 47, 53, "50% ± 3")
    if "especies" in cuales:
        medidas = jugar("espejo", ("dificil", "dificil"), range(0, 16 * batallas, 2))
        mediana = statistics.median(medida.turnos for medida in medidas)
        titulo = "Median turns, `dificil` against itself"
        yield Fila(titulo, f"{mediana:g}", "12 to 25", 12 <= mediana <= 25)
        largas = sum(medida.al_limite for medida in medidas)
        valor = f"{largas} of {len(medidas)}"
        yield Fila("Those that reach the cap", valor, "Under 1%", 100 * largas < len(medidas))
        yield from _especies(medidas)


def _especies(medidas: list[Medida]) -> Iterator[Fila]:
    prestada = Counter(especie for medida in medidas for especie in medida.prestados)
    elegida = Counter(e for medida in medidas for equipo in medida.equipos for e in equipo)
    gana = Counter(e for m in medidas if m.ganador is not None for e in m.equipos[m.ganador])
    orden = sorted(
        (especie for especie, veces in elegida.items() if veces >= MINIMO_DE_ELECCIONES),
        key=lambda especie: (-gana[especie] / elegida[especie], especie),
    )
    yield Fila(
        f"Species picked at least {MINIMO_DE_ELECCIONES} times", f"{len(orden)} of {len(prestada)}"
    )
    for titulo, especies in (("Best", orden[:5]), ("Worst", orden[-5:])):
        for especie in especies:
            veces = f"picked {elegida[especie]} times of {2 * prestada[especie]}"
            yield Fila(f"{titulo}: `{especie}`, {veces}", _parte(gana[especie], elegida[especie]))


def main() -> int:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--filas", nargs="+", choices=FILAS, default=FILAS)
    lector.add_argument("--batallas", type=int, default=1000, help="×4 for sides, ×8 for species")
    lector.add_argument("--semilla", type=int, default=2, help="tune from 1000000 on")
    lector.add_argument("--procesos", type=int, default=nucleos())
    opciones = lector.parse_args()
    cumple = True
    with ProcessPoolExecutor(opciones.procesos) as procesos:

        def jugar(variante: str, bots: tuple[str, str], numeros: Sequence[int]) -> list[Medida]:
            una = partial(medir, opciones.semilla, variante, bots)
            return list(procesos.map(una, numeros, chunksize=10))

        print("| Measure | Measured | Target |\n| --- | --- | --- |", flush=True)
        for fila in filas(opciones.filas, jugar, opciones.batallas):
            cumple &= fila.cumple
            meta = fila.meta if fila.cumple else f"{fila.meta}: **missed**"
            print(f"| {fila.medida} | {fila.valor} | {meta} |", flush=True)
    return 0 if cumple else 1


if __name__ == "__main__":
    sys.exit(main())
