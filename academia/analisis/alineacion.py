"""Whether a pick of three in `espejo` was an error, judged without knowing the rival's."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from academia.analisis import curva, decisiones
from academia.analisis.decisiones import Ensayo
from academia.analisis.ensayos import Ensayos, Equipo, Final, Mundo
from batallas.bots.tactico import busqueda
from batallas.motor.estado import Posicion
from batallas.tactica.estado import ALINEACIONES, Alineacion
from entrenadores.reglas import TAMANO_DE_EQUIPO

TRABAJO = 19_000
_COSTE_DE_UNA_DE_DIFICIL = 350
CANDIDATAS = 3
# Each round of the search: the worlds so far, and how many picks it leaves.
RONDAS = ((8, 5), (24, 2), (40, 1))
SOSPECHA = 0.14
# More than a move needs: all the play that follows a pick wears its advantage down.
GANANCIA = 0.27
SUELE_GANAR = 0.6
MUNDOS_POR_DUELO = 8
_TODAS = list(ALINEACIONES.values())


class MalaAlineacion(NamedTuple):
    buena: Alineacion
    mala: Alineacion
    con_la_buena: float
    con_la_mala: float
    duelos: list[int]  # For each of the six, how many of the others it usually beats alone.


def revisar(
    ensayos: Ensayos, inicio: Posicion, elegidas: Sequence[Alineacion]
) -> list[MalaAlineacion | None]:
    """Both by side. The two have the same six, so one search finds the advice for either."""
    tope, duelos = ensayos.gastado + TRABAJO, _duelos(ensayos, inicio)
    del_bot = _de_dificil(ensayos, inicio, "criba")
    mundos = list(islice(_mundos(ensayos, inicio, "criba", del_bot, 0), RONDAS[-1][0]))
    notas: dict[Alineacion, list[float]] = {}

    def nota(mia: Alineacion, cuantos: int) -> float:
        suyas = notas.setdefault(mia, [])
        for mundo, suya, _ in mundos[len(suyas) : cuantos]:
            if not suyas or ensayos.gastado < tope:
                suyas.append(_jugar(ensayos, inicio, 0, mundo, mia, suya).nota)
        return fmean(suyas)

    candidatas = list(dict.fromkeys((*del_bot, *_de_los_mejores(duelos))))
    for cuantos, quedan in RONDAS:
        candidatas = sorted(candidatas, key=partial(nota, cuantos=cuantos))[-quedan:]
    buena, rivales = candidatas[-1], _de_dificil(ensayos, inicio, "confirmacion")

    def confirmar(lado: int, elegida: Alineacion) -> MalaAlineacion | None:
        if nota(buena, len(mundos)) - nota(elegida, len(mundos)) < SOSPECHA:
            return None
        jugar = partial(_jugar, ensayos, inicio, lado)
        serie = (
            Ensayo(jugar(m, buena, suya).gano, jugar(m, elegida, suya).gano, m.estilos, al_azar)
            for m, suya, al_azar in _mundos(ensayos, inicio, "confirmacion", rivales, lado)
        )
        partes = decisiones.sentenciar(ensayos, serie, tope, GANANCIA)
        ganados = [sum(parte > SUELE_GANAR for parte in suyos) for suyos in duelos]
        return MalaAlineacion(buena, elegida, *partes, ganados) if partes else None

    return [confirmar(*par) for par in enumerate(elegidas)]


def _de_los_mejores(duelos: Sequence[Sequence[float]]) -> Iterator[Alineacion]:
    """Each three of the best four duellists, with each of them in the lead."""
    mejores = sorted(range(len(duelos)), key=lambda n: -sum(duelos[n]))[: TAMANO_DE_EQUIPO + 1]
    for trio in combinations(mejores, TAMANO_DE_EQUIPO):
        yield from (ALINEACIONES[(*trio[n:], *trio[:n])] for n in range(TAMANO_DE_EQUIPO))


def _de_dificil(ensayos: Ensayos, inicio: Any, serie: str) -> list[Alineacion]:
    """Picks that the bot would make. Both sides have the same six, so they suit either."""
    vista = ensayos.reglamento.presentador(inicio.instantanea, ("", "")).vista(inicio, 0)
    ensayos.gastado += CANDIDATAS * _COSTE_DE_UNA_DE_DIFICIL
    lineas = (busqueda.elegir(vista, Random(f"{serie}:{n}")) for n in range(CANDIDATAS))
    return [_TODAS[vista["acciones"].index(linea)] for linea in lineas]


def _mundos(
    ensayos: Ensayos, inicio: Posicion, serie: str, buenas: Sequence[Alineacion], lado: int
) -> Iterator[tuple[Mundo, Alineacion, bool]]:
    """Each with the rival's pick, which is a good one or, half of the time, any."""
    azar = Random(serie)
    estilos = curva.ESTILOS if serie == "criba" else decisiones.al_confirmar(lado)
    for n, mundo in enumerate(ensayos.mundos(inicio, serie, estilos)):
        al_azar = n // len(estilos) % 2 == 1
        yield mundo, azar.choice(_TODAS if al_azar else buenas), al_azar


def _jugar(
    ensayos: Ensayos, inicio: Posicion, lado: int, mundo: Mundo, mia: Alineacion, suya: Alineacion
) -> Final:
    mio, suyo = (_equipo(inicio, alineacion.puestos) for alineacion in (mia, suya))
    return ensayos.jugar(ensayos.con_equipos(mundo, lado, mio, suyo), lado)


def _duelos(ensayos: Ensayos, inicio: Posicion) -> list[list[float]]:
    """For each of the six, its share of wins alone against each of the others."""
    duelos: list[list[float]] = [[] for _ in inicio.instantanea.prestados]
    mundos = list(islice(ensayos.mundos(inicio, "criba", curva.ESTILOS), MUNDOS_POR_DUELO))
    for uno, otro in combinations(range(len(duelos)), 2):
        equipos = _equipo(inicio, [uno]), _equipo(inicio, [otro])
        parte = fmean(ensayos.jugar(ensayos.con_equipos(m, 0, *equipos), 0).gano for m in mundos)
        duelos[uno].append(parte)
        duelos[otro].append(1 - parte)
    return duelos


def _equipo(inicio: Posicion, puestos: Sequence[int]) -> Equipo:
    return tuple(inicio.instantanea.prestados[puesto] for puesto in puestos)
