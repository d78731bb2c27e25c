"""Every way in which one turn can go, found by running the real engine.

Damage dice get no odds. Health is kept as a range that holds every roll, and a turn whose course
depends on a roll is left out, so that it counts against whatever is being proved. The other dice
are weighed exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.estado import LADOS, Accion, Fase
from batallas.tactica.azar import Azar, Dados
from batallas.tactica.dano import velocidad
from batallas.tactica.estado import VELOCIDAD, Estado
from batallas.tactica.sucesos import Suceso
from batallas.tactica.turno import resolver_turno

Par = tuple[Accion, Accion]
Salud = tuple[tuple[int, ...], tuple[int, ...]]
Curso = tuple[tuple[type, int], ...]
_CARAS = (100, 100, 12) * 2  # Each side's dice of accuracy, effect and status.
_CASOS = prod(_CARAS)


class Tramo(NamedTuple):
    """The states that are like `estado`, but with any health from its own up to `tope`."""

    estado: Estado
    tope: Salud


class Rama(NamedTuple):
    probabilidad: float
    tramo: Tramo
    curso: Curso


def curso_de(sucesos: Sequence[Suceso]) -> Curso:
    """What happened and to whom, without the figures."""
    return tuple((type(suceso), suceso.lado) for suceso in sucesos)


def ramas(tramo: Tramo, par: Par) -> Iterator[Rama]:
    """Their probabilities add up to less than 1 if a damage roll can change the turn's course."""
    (estado, uno, otro), *demas = _extremos(tramo, par)
    monedas = LADOS if _empatan(estado, par) else (0,)
    for moneda in monedas:
        pendientes = [[range(caras) for caras in _CARAS]]
        while pendientes:
            caras = pendientes.pop()
            espias: list[Any] = [_Dado(n, caras, pendientes) for n in range(len(_CARAS))]
            azar = Azar(moneda, (Dados(uno, *espias[:3]), Dados(otro, *espias[3:])))
            despues, sucesos = resolver_turno(estado, par, azar)
            curso, saludes = curso_de(sucesos), [despues.salud]
            fijos = [posibles[0] for posibles in caras]
            for extremo, suyo, ajeno in demas:
                azar = Azar(moneda, (Dados(suyo, *fijos[:3]), Dados(ajeno, *fijos[3:])))
                final, sucesos = resolver_turno(extremo, par, azar)
                if curso_de(sucesos) != curso:
                    break
                saludes.append(final.salud)
            else:
                probabilidad = prod(map(len, caras)) / _CASOS / len(monedas)
                yield Rama(probabilidad, _abarcar(despues, saludes), curso)


class _Dado:
    """A die that has not been cast. When the engine asks something of it that its faces disagree
    on, it keeps the low ones, and leaves the others in `pendientes` for another run."""

    __slots__ = ("_caras", "_cual", "_pendientes")

    def __init__(self, cual: int, caras: list[range], pendientes: list[list[range]]) -> None:
        self._cual, self._caras, self._pendientes = cual, caras, pendientes

    def __lt__(self, umbral: int) -> bool:
        posibles = self._caras[self._cual]
        if posibles.start < umbral < posibles.stop:
            otras = self._caras.copy()
            otras[self._cual] = range(umbral, posibles.stop)
            self._pendientes.append(otras)
            self._caras[self._cual] = range(posibles.start, umbral)
        return posibles.start < umbral

    def __ge__(self, umbral: int) -> bool:
        return not self < umbral


def _extremos(tramo: Tramo, par: Par) -> list[tuple[Estado, int, int]]:
    """States and damage rolls such that, if all take one course, so does everything between them.

    Along one course, each health only rises or only falls with each health and roll that it comes
    from. So its extremes are at the corners, and two corners are enough unless a move's damage
    also changes its user's health.
    """
    estado, tope = tramo
    tiradas: list[tuple[int, ...]] = []
    acoplados = False
    for lado, accion in enumerate(par):
        usado = (
            None
            if accion.movimiento is None
            else estado.activo(lado).movimientos[accion.movimiento]
        )
        golpea = usado and usado.poder
        tiradas.append((PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO) if golpea else (PORCENTAJE_MAXIMO,))
        if usado and any(efecto.clase in ("drenar", "retroceso") for efecto in usado.efectos):
            acoplados = True
    if not acoplados:
        return [
            (estado, tiradas[0][0], tiradas[1][0]),
            (estado._replace(salud=tope), tiradas[0][-1], tiradas[1][-1]),
        ]
    saludes = product({estado.salud[0], tope[0]}, {estado.salud[1], tope[1]})
    return list(product([estado._replace(salud=salud) for salud in saludes], *tiradas))  # type: ignore[arg-type]


def _empatan(estado: Estado, par: Par) -> bool:
    """Whether the two that will be on the field are equally fast."""
    if estado.fase is not Fase.ACCION:
        return False
    velocidades = []
    for lado, accion in enumerate(par):
        puesto = estado.activos[lado] if accion.entrante is None else accion.entrante
        etapa = estado.etapas[lado][VELOCIDAD] if accion.entrante is None else 0
        pokemon = estado.instantanea.equipos[lado][puesto]
        velocidades.append(velocidad(pokemon, etapa, estado.marcas[lado][puesto].condicion))
    return velocidades[0] == velocidades[1]


def _abarcar(estado: Estado, saludes: list[Salud]) -> Tramo:
    if estado.desenlace:
        return Tramo(estado, estado.salud)
    unos, otros = zip(*saludes, strict=True)
    suelo = tuple(map(min, *unos)), tuple(map(min, *otros))
    tope = tuple(map(max, *unos)), tuple(map(max, *otros))
    return Tramo(estado if suelo == estado.salud else estado._replace(salud=suelo), tope)
