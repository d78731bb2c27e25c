"""What is left of a game, numbered from 0 so that every set is the bits of an integer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from laberintos.reglas.juego import Estado, disponibles
from laberintos.reglas.plano import Agarrar, Ir, Objeto, Plano, Usar, cadena


def bits(conjunto: int) -> Iterator[int]:
    while conjunto:
        menor = conjunto & -conjunto
        yield menor.bit_length() - 1
        conjunto ^= menor


def union(conjuntos: Iterable[int]) -> int:
    total = 0
    for conjunto in conjuntos:
        total |= conjunto
    return total


def inundar(desde: int, vecinos: list[int]) -> int:
    """All that can be reached from a set, given each member's neighbours."""
    frente = desde
    while frente:
        menor = frente & -frente
        nuevos = vecinos[menor.bit_length() - 1] & ~desde
        desde |= nuevos
        frente = frente ^ menor | nuevos
    return desde


@dataclass(frozen=True, slots=True)
class Pieza:
    """A door, a unit or a use. `tras` is the bit of the use that enables it, or 0."""

    accion: int
    sala: int
    tras: int
    objeto: int = -1
    destino: int = -1


@dataclass(frozen=True)
class Hitos:
    """For each room, use and unit, the uses that every way to it makes. Absent: there is no way."""

    salas: dict[int, int]
    usos: dict[int, int]
    unidades: dict[int, int]


class Modelo:
    """It has no inventory limit: `holgado` says when that cannot change who wins."""

    def __init__(self, plano: Plano, estado: Estado) -> None:
        self.salas = len(plano.habitaciones)
        self.inicio = estado.habitacion - 1
        self.final = plano.final - 1
        self.capacidad = plano.capacidad
        self.puertas: list[Pieza] = []
        self.usos: list[Pieza] = []
        self.objetos: dict[Objeto, int] = {}
        self.unidades = [
            Pieza(id, self.inicio, 0, self._numerar(plano.unidades[id].objeto))
            for id in estado.inventario
        ]
        self.en_mano = (1 << len(self.unidades)) - 1
        for sala in range(self.salas):
            for raiz in disponibles(plano, estado, sala + 1):
                tras = 0
                for accion in cadena(raiz):
                    match accion:
                        case Ir(id, destino):
                            self.puertas.append(Pieza(id, sala, tras, destino=destino - 1))
                        case Agarrar(id, objeto):
                            self.unidades.append(Pieza(id, sala, tras, self._numerar(objeto)))
                        case Usar(id, objeto):
                            self.usos.append(Pieza(id, sala, tras, self._numerar(objeto)))
                            tras = 1 << len(self.usos) - 1
        self.usos_de = self._por_objeto(self.usos)
        self.unidades_de = self._por_objeto(self.unidades)
        # Spending an item on one of these may leave another without it.
        self.disputados = union(usos for usos in self.usos_de if usos.bit_count() > 1)

    def quedan(self, objeto: int, vistas: int, usados: int) -> int:
        """Units of an item that were within reach, less those spent."""
        gastadas = (usados & self.usos_de[objeto]).bit_count()
        return (vistas & self.unidades_de[objeto]).bit_count() - gastadas

    def libres(self, *, al_reves: bool = False) -> list[int]:
        """Each room's neighbours through doors that need nothing."""
        vecinos = [0] * self.salas
        for puerta in self.puertas:
            if not puerta.tras:
                if al_reves:
                    vecinos[puerta.destino] |= 1 << puerta.sala
                else:
                    vecinos[puerta.sala] |= 1 << puerta.destino
        return vecinos

    @cached_property
    def sin_vuelta(self) -> int:
        """Rooms with no free way back. From any other, all that was visited is still in reach."""
        con_vuelta = inundar(1 << self.inicio, self.libres(al_reves=True))
        return union(1 << sala for sala in self.hitos.salas) & ~con_vuelta

    @cached_property
    def holgado(self) -> bool:
        """All that could be needed fits at once, or can be fetched in several trips."""
        utiles = sum(
            min(usos.bit_count(), unidades.bit_count())
            for usos, unidades in zip(self.usos_de, self.unidades_de, strict=True)
        )
        return utiles <= self.capacidad or not self.sin_vuelta

    @cached_property
    def hitos(self) -> Hitos:
        """Found as if items were never spent, so what it calls unreachable or needed truly is."""
        hitos = Hitos({self.inicio: 0}, {}, {})
        objetos: dict[int, int] = {}
        en_sala = defaultdict(list)
        for tabla, piezas in (
            (hitos.unidades, self.unidades),
            (hitos.usos, self.usos),
            (hitos.salas, self.puertas),
        ):
            for numero, pieza in enumerate(piezas):
                en_sala[pieza.sala].append((tabla, numero, pieza))
        pendientes = {self.inicio}
        while pendientes:
            sala = pendientes.pop()
            for tabla, numero, pieza in en_sala[sala]:
                previos = hitos.usos.get(pieza.tras.bit_length() - 1) if pieza.tras else 0
                if previos is None:
                    continue
                previos |= hitos.salas[sala]
                if tabla is hitos.salas:
                    if _estrechar(tabla, pieza.destino, previos):
                        pendientes.add(pieza.destino)
                elif tabla is hitos.unidades:
                    tabla[numero] = previos
                    if _estrechar(objetos, pieza.objeto, previos):
                        pendientes.update(
                            self.usos[uso].sala
                            for uso in bits(self.usos_de[pieza.objeto])
                            if self.usos[uso].sala in hitos.salas
                        )
                elif pieza.objeto in objetos and _estrechar(
                    tabla, numero, previos | objetos[pieza.objeto] | 1 << numero
                ):
                    pendientes.add(sala)
        return hitos

    def _numerar(self, objeto: Objeto) -> int:
        return self.objetos.setdefault(objeto, len(self.objetos))

    def _por_objeto(self, piezas: list[Pieza]) -> list[int]:
        grupos = [0] * len(self.objetos)
        for numero, pieza in enumerate(piezas):
            grupos[pieza.objeto] |= 1 << numero
        return grupos


def _estrechar(tabla: dict[int, int], clave: int, conjunto: int) -> bool:
    """Keep what this way has in common with those seen before. True if that is news."""
    antes = tabla.get(clave)
    tabla[clave] = conjunto if antes is None else antes & conjunto
    return tabla[clave] != antes
