"""Every bot against every other, on all cores. The results do not depend on how many there are."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import combinations, pairwise
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from taller import partidas
from taller.fuente import Bot, Falta
from taller.obrero import Interrumpido, Obrero
from taller.partidas import Pareja, Partida, Reglas, por_lados

DE_PRUEBA = 6  # The battles of a pair's first batch.
POR_TANDA = 20
_T = TypeVar("_T")


class Resultados(NamedTuple):
    partidas: dict[Pareja, list[Partida]]  # In order. One that was not played has no `jugadas`.
    rotos: dict[Bot, Falta]  # Those that could not be loaded.


def nucleos() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def enfrentar(
    bots: Sequence[Bot],
    cuantas: int,
    reglas: Reglas,
    procesos: int | None = None,
    al_avanzar: Callable[[int], None] = lambda _: None,
) -> Resultados:
    """`cuantas` battles for each pair. `al_avanzar` is told how many more have ended."""
    with cuadrilla(procesos) as una:
        return una.jugar(bots, combinations(bots, 2), cuantas, reglas, al_avanzar)


class Cuadrilla(NamedTuple):
    """Processes that run bots, and a thread to wait on each."""

    hilos: ThreadPoolExecutor
    libres: SimpleQueue[Obrero]

    def jugar(
        self,
        bots: Sequence[Bot],
        parejas: Iterable[Pareja],
        cuantas: int,
        reglas: Reglas,
        al_avanzar: Callable[[int], None],
    ) -> Resultados:
        """`bots` are those of the pairs that may fail to load."""

        def cargar(bot: Bot) -> Falta | None:
            with _uno_de(self.libres) as obrero:
                return probar(obrero, bot, reglas)

        def jugar(tanda: tuple[Pareja, range]) -> list[Partida]:
            jugadas: list[Partida] = []
            with _uno_de(self.libres) as obrero:
                for partida in jugar_tanda(obrero, *tanda, reglas):
                    jugadas.append(_aligerar(partida, jugadas))
                    al_avanzar(1)
            return jugadas

        resultados: dict[Pareja, list[Partida]] = {pareja: [] for pareja in parejas}
        rotos = {b: f for b, f in zip(bots, self.hilos.map(cargar, bots), strict=True) if f}
        while any(len(hechas) < cuantas for hechas in resultados.values()):
            tandas = []
            for pareja, hechas in resultados.items():
                if sin_jugar := _sin_jugar(pareja, hechas, rotos, range(len(hechas), cuantas)):
                    hechas += sin_jugar
                    al_avanzar(len(sin_jugar))
                else:
                    suyas = [(pareja, t) for t in _tandas(cuantas) if t.start >= len(hechas)]
                    a_prueba = len(hechas) <= DE_PRUEBA and all(p.falta for p in hechas)
                    tandas += suyas[:1] if a_prueba else suyas
            for (pareja, _), jugadas in zip(tandas, self.hilos.map(jugar, tandas), strict=True):
                for partida in jugadas:
                    resultados[pareja].append(_aligerar(partida, resultados[pareja]))
        return Resultados(resultados, rotos)


@contextmanager
def cuadrilla(procesos: int | None = None) -> Iterator[Cuadrilla]:
    """The processes end first, which frees the threads."""
    cuantos, libres = procesos or nucleos(), SimpleQueue[Obrero]()
    with ThreadPoolExecutor(cuantos) as hilos, ExitStack() as pila:
        for _ in range(cuantos):
            libres.put(pila.enter_context(Obrero()))
        pila.callback(hilos.shutdown, wait=False, cancel_futures=True)
        yield Cuadrilla(hilos, libres)


def jugar_tanda(
    obrero: Obrero, pareja: Pareja, numeros: range, reglas: Reglas
) -> Iterator[Partida]:
    while numeros:
        for partida in _rato(obrero, pareja, numeros, reglas):
            numeros = numeros[1:]
            yield partida


def jugar_un_rato(pareja: Pareja, numeros: range, reglas: Reglas) -> list[Partida]:
    """The first few of those battles: a second or two of work, and one battle at least.

    Called again with the rest, in any process, it gives the battles that `enfrentar` does.
    """
    tanda = next(tanda for tanda in _tandas(numeros.stop) if numeros.start in tanda)
    numeros = range(numeros.start, tanda.stop)
    return _con_otra_oportunidad(lambda obrero: list(_rato(obrero, pareja, numeros, reglas)))


def probar_aqui(bot: Bot, reglas: Reglas) -> Falta | None:
    return _con_otra_oportunidad(lambda obrero: probar(obrero, bot, reglas))


def _con_otra_oportunidad(hacer: Callable[[Obrero], _T]) -> _T:
    """A boxed bot cannot end its process. If something else does, the bot must not lose by it."""
    obrero = propio()
    caidas = obrero.caidas
    with suppress(ChildProcessError):
        hecho = hacer(obrero)
        if obrero.caidas == caidas:
            return hecho
    return hacer(obrero)


@cache
def propio() -> Obrero:
    """The one that a server's worker keeps for all its jobs."""
    return Obrero()


def interrumpir() -> None:
    """From another thread: a `jugar_un_rato` that is under way raises `ChildProcessError`."""
    obrero = propio()
    propio.cache_clear()
    obrero.cerrar()


def probar(obrero: Obrero, bot: Bot, reglas: Reglas) -> Falta | None:
    """Why the bot cannot be loaded. Nothing of the seed enters its box."""
    try:
        return next(iter([*obrero.hacer(partidas.probar, bot, reglas)]), None)
    except Interrumpido as corte:
        return corte.falta([bot])


def siempre_falla(jugadas: int, paradas: Sequence[int | None]) -> bool:
    """Whether a bot loses the rest unplayed. `paradas` is each of its faults' `parada`.

    One that fails in some deals only may well fail in a whole first batch, so it is given a
    second. A hang costs seconds, so one that always stops at the same turn is not.
    """
    if len(paradas) < jugadas:
        return False
    if jugadas == DE_PRUEBA:
        return len(set(paradas)) == 1 and None not in paradas
    return jugadas == DE_PRUEBA + POR_TANDA


def _tandas(cuantas: int) -> list[range]:
    cortes = [0, *range(DE_PRUEBA, cuantas, POR_TANDA), cuantas]
    return [range(*par) for par in pairwise(cortes)]


def _rato(obrero: Obrero, pareja: Pareja, numeros: range, reglas: Reglas) -> Iterator[Partida]:
    try:
        for partida in obrero.hacer(partidas.jugar, pareja, numeros, reglas):
            numeros = numeros[1:]
            yield partida
    except Interrumpido as corte:
        if numeros:
            bots, marca = por_lados(pareja, numeros[0]), corte.marca
            yield Partida(numeros[0], bots[1 - marca.lado].nombre, marca.jugadas, corte.falta(bots))


def _aligerar(partida: Partida, anteriores: Sequence[Partida]) -> Partida:
    """Only a bot's first loss is ever shown, so only the first of each result keeps its prints."""
    if partida.impreso and any(otra.ganador == partida.ganador for otra in anteriores):
        return partida._replace(impreso=())
    return partida


def _sin_jugar(
    pareja: Pareja, hechas: Sequence[Partida], rotos: dict[Bot, Falta], numeros: range
) -> list[Partida]:
    """Those battles, decided, if one of the two cannot play them."""
    sanos = [bot for bot in pareja if bot not in rotos]
    if len(sanos) < len(pareja):
        return [Partida(n, sanos[0].nombre if sanos else None) for n in numeros]
    paradas = [p.falta.parada for p in hechas if p.falta and p.ganador == hechas[0].ganador]
    decididas = numeros if siempre_falla(len(hechas), paradas) else ()
    return [Partida(n, hechas[0].ganador) for n in decididas]


@contextmanager
def _uno_de(libres: SimpleQueue[Obrero]) -> Iterator[Obrero]:
    obrero = libres.get()
    try:
        yield obrero
    finally:
        libres.put(obrero)
