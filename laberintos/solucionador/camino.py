"""The shortest way to a goal, by A*.

Two rules keep the states few, and neither can lengthen a way. A unit counts as held from the
moment it is within reach, and its take is paid for only if it is used. A use that only opens
something is put off until the moment that something is done.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from laberintos.solucionador import cota
from laberintos.solucionador.modelo import Modelo, Pieza, bits, inundar, union
from laberintos.solucionador.presupuesto import Presupuesto


class Nodo(NamedTuple):
    sala: int
    vistas: int
    usados: int = 0
    gastadas: int = 0  # Which units the uses took. Kept only where that can matter.
    abierto: int = 0  # The use just made, if what it enabled must be done next.


@dataclass(frozen=True)
class Meta:
    """Where a way may end, and how to know that it has."""

    sitios: set[tuple[int, int]]  # A room, and uses that were made by then.
    cumplida: Callable[[Nodo], bool]
    # Looking for a loss: an item may be wasted, and it matters which of its units is.
    derrochar: bool = False
    # Each of `sitios` lists all the disputed uses that are made on the way to it.
    completa: bool = False


Ruta = list[tuple[Pieza | None, Nodo]]


class Camino:
    def __init__(self, modelo: Modelo, meta: Meta, presupuesto: Presupuesto) -> None:
        self._modelo = modelo
        self._meta = meta
        self._presupuesto = presupuesto
        self._exigencias = {usos for _, usos in meta.sitios}
        self._por_usar: dict[int, int | None] = {}
        puertas, usos, unidades = _lo_que_importa(modelo, meta)
        self._por_llaves = cota.por_llaves(modelo, puertas, unidades, meta.sitios, presupuesto)
        gastables = usos & modelo.disputados if meta.derrochar else 0
        self._por_usos = cota.por_usos(modelo, puertas, gastables, meta.sitios, presupuesto)
        self._puertas = _por_sala(puertas)
        self._unidades = _por_sala(modelo.unidades, unidades)
        self._usos = _por_sala(modelo.usos, usos)
        self._con_secuela = union(pieza.tras for pieza in (*modelo.puertas, *modelo.usos))
        if meta.derrochar:
            self._con_secuela &= ~modelo.disputados

    def buscar(self) -> Ruta | None:
        modelo = self._modelo
        inicial = Nodo(modelo.inicio, self._mirar(modelo.inicio, modelo.en_mano, 0))
        llegadas: dict[Nodo, tuple[int, Pieza | None, Nodo]] = {inicial: (0, None, inicial)}
        turno = count()
        # Among equals the longest way goes first: with a good bound it runs straight to the goal.
        cola = [(0, 0, next(turno), inicial)]
        while cola:
            _, negativo, _, nodo = heapq.heappop(cola)
            if -negativo > llegadas[nodo][0]:
                continue
            self._presupuesto.gastar()
            if self._meta.cumplida(nodo):
                return _desandar(llegadas, nodo)
            for pieza, coste, siguiente in self._siguientes(nodo):
                pasos = coste - negativo
                if siguiente in llegadas and llegadas[siguiente][0] <= pasos:
                    continue
                if (resto := self._estimar(siguiente)) is not None:
                    llegadas[siguiente] = pasos, pieza, nodo
                    heapq.heappush(cola, (pasos + resto, -pasos, next(turno), siguiente))
        return None

    def _siguientes(self, nodo: Nodo) -> Iterator[tuple[Pieza, int, Nodo]]:
        modelo = self._modelo
        sala, vistas, usados, gastadas, abierto = nodo
        for _, puerta in self._puertas[sala]:
            if puerta.tras == abierto if abierto else not puerta.tras & ~usados:
                al_llegar = self._mirar(puerta.destino, vistas, usados)
                yield puerta, 1, Nodo(puerta.destino, al_llegar, usados, gastadas)
        for bit, uso in self._usos[sala]:
            a_mano = uso.tras == abierto if abierto else not uso.tras & ~usados
            if not a_mano or bit & usados or modelo.quedan(uso.objeto, vistas, usados) < 1:
                continue
            coste = 1 if modelo.quedan(uso.objeto, modelo.en_mano, usados) > 0 else 2
            despues = self._mirar(sala, vistas, usados | bit)
            cuales = [0]
            if self._meta.derrochar and modelo.sin_vuelta and bit & modelo.disputados:
                cuales = [1 << u for u in bits(vistas & modelo.unidades_de[uso.objeto] & ~gastadas)]
            for cual in cuales:
                hecho = Nodo(sala, despues, usados | bit, gastadas | cual, bit & self._con_secuela)
                yield uso, coste, hecho

    def _mirar(self, sala: int, vistas: int, usados: int) -> int:
        for bit, unidad in self._unidades[sala]:
            if not unidad.tras & ~usados:
                vistas |= bit
        return vistas

    def _estimar(self, nodo: Nodo) -> int | None:
        if nodo.usados not in self._por_usar:
            self._por_usar[nodo.usados] = self._coste_de_los_usos(nodo.usados)
        if (usos := self._por_usar[nodo.usados]) is None:
            return None
        llaves = self._por_llaves.movimientos(nodo.sala, nodo.vistas)
        cerrojos = self._por_usos.movimientos(nodo.sala, nodo.usados)
        return None if llaves is None or cerrojos is None else usos + max(llaves, cerrojos)

    def _coste_de_los_usos(self, usados: int) -> int | None:
        modelo = self._modelo
        hechos = usados & modelo.disputados if self._meta.completa else 0
        faltan = [usos & ~usados for usos in self._exigencias if not hechos & ~usos]
        if not faltan:
            return None
        if not modelo.en_mano:
            return 2 * min(map(int.bit_count, faltan))
        return min(self._coste_con_lo_que_lleva(usos, usados) for usos in faltan)

    def _coste_con_lo_que_lleva(self, usos: int, usados: int) -> int:
        modelo = self._modelo
        tomas = (
            (usos & propios).bit_count() - max(0, modelo.quedan(objeto, modelo.en_mano, usados))
            for objeto, propios in enumerate(modelo.usos_de)
        )
        return usos.bit_count() + sum(cuantas for cuantas in tomas if cuantas > 0)


def _lo_que_importa(modelo: Modelo, meta: Meta) -> tuple[list[Pieza], int, int]:
    """The doors, uses and units that a shortest way could involve.

    A wing with a single way in and nothing wanted inside is left out, and so are its locks, their
    keys, and in turn the wings that held only those.
    """
    hitos = modelo.hitos
    posibles = union(1 << uso for uso in hitos.usos)
    puertas = [p for p in modelo.puertas if p.sala in hitos.salas and not p.tras & ~posibles]
    alas = _alas(modelo, puertas)
    usos = union(exigidos for _, exigidos in meta.sitios)
    if meta.derrochar and not meta.completa:
        usos |= modelo.disputados & posibles
    while True:
        unidades = union(
            1 << numero
            for numero in hitos.unidades
            if modelo.usos_de[modelo.unidades[numero].objeto] & usos
        )
        piezas = [modelo.usos[u] for u in bits(usos)] + [modelo.unidades[u] for u in bits(unidades)]
        queridas = union(1 << p.sala for p in piezas) | union(1 << s for s, _ in meta.sitios)
        fuera = union(ala for ala in alas if not ala & queridas)
        utiles = [p for p in puertas if not fuera & (1 << p.sala | 1 << p.destino)]
        antes, usos = usos, usos | union(pieza.tras for pieza in (*piezas, *utiles))
        if usos == antes:
            return utiles, usos, unidades


def _alas(modelo: Modelo, puertas: list[Pieza]) -> list[int]:
    """Each group of rooms that a single other room separates from the player."""
    vecinos = [0] * modelo.salas
    for puerta in puertas:
        vecinos[puerta.sala] |= 1 << puerta.destino
        vecinos[puerta.destino] |= 1 << puerta.sala
    alas = []
    for sala in modelo.hitos.salas:
        contiguas, vecinos[sala] = vecinos[sala], 0
        resto = contiguas & ~(1 << sala)
        while resto:
            ala = inundar(resto & -resto, vecinos) & ~(1 << sala)
            resto &= ~ala
            if not ala >> modelo.inicio & 1:
                alas.append(ala)
        vecinos[sala] = contiguas
    return alas


def _por_sala(piezas: list[Pieza], cuales: int = -1) -> dict[int, list[tuple[int, Pieza]]]:
    salas = defaultdict(list)
    for numero, pieza in enumerate(piezas):
        if cuales >> numero & 1:
            salas[pieza.sala].append((1 << numero, pieza))
    return salas


def _desandar(llegadas: dict[Nodo, tuple[int, Pieza | None, Nodo]], nodo: Nodo) -> Ruta:
    ruta: Ruta = []
    while not ruta or ruta[-1][0] is not None:
        _, pieza, anterior = llegadas[nodo]
        ruta.append((pieza, nodo))
        nodo = anterior
    return ruta[::-1]
