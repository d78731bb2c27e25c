"""Playing a position to its end on the real engine, many times.

Work is counted in turns and never timed, so a battle has the same analysis on any machine.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from academia.analisis.mesa import Estilo, Mesa, Plantel
from batallas import reglamentos
from batallas.bots.equipo import CANDIDATAS, parecidas
from batallas.motor.estado import Accion, Instantanea, Posicion
from batallas.motor.registro import recortar
from batallas.reglamentos import CLASICO, REGLAMENTOS
from entrenadores.fichas import Catalogo, TablaDeTipos
from entrenadores.reglas import Ejemplar

MAXIMO_DE_TURNOS = 60
_TIRADAS = 2048
_GANAS_DE_CAMBIAR = 0.6
_COSTE_DE_SENTARSE = 2  # In turns.
_COSTE_DEL_TURNO_CLASICO = 0.6
Equipo = tuple[Ejemplar, ...]
Estilos = tuple[Estilo, Estilo]
Tirada = tuple[Any, tuple[bool, bool]]  # The engine's dice, and `Mesa.elegir`'s `ganas`.


class Mundo(NamedTuple):
    """One guess at all that is not known. Every choice that is compared meets the same ones."""

    estado: Posicion
    mesa: Mesa
    estilos: Estilos  # By side.
    tiradas: Sequence[Tirada]


class Final(NamedTuple):
    """For one side."""

    gano: float  # 1 or 0. Half for a void battle, or one that is still going.
    margen: float  # Health to spare, in whole Pokémon.

    @property
    def nota(self) -> float:
        """From 0 to 1. A narrow result counts for less, so it varies less than `gano`."""
        return 0.25 * self.gano + 0.375 * (1 + math.tanh(2 * self.margen))


class Ensayos:
    """For one battle, given its snapshot once the teams are known."""

    def __init__(self, instantanea: Instantanea, catalogo: Catalogo) -> None:
        self.reglamento = reglamentos.de(instantanea)
        self.clasica = self.reglamento is CLASICO
        self.gastado = 0.0  # In tactical turns.
        self._catalogo = catalogo
        if self.clasica:
            instantanea = replace(instantanea, tabla=_ampliar(instantanea, catalogo.tabla))
        self._plantel = Plantel(instantanea.tabla)
        self._real = Mesa(self._plantel, instantanea)
        self._mesas: dict[tuple[int, ...], Mesa] = {}
        self._parecidos: dict[int, list[Ejemplar]] = {}

    def ocultos(self, estado: Posicion, lado: int) -> list[int]:
        """The places in the rival's team that `lado` has yet to see."""
        if not (self.clasica or estado.instantanea.prestados):
            return []
        return [n for n in range(len(estado.salud[1 - lado])) if n not in estado.salieron[1 - lado]]

    def mundos(
        self, estado: Posicion, serie: str, estilos: Sequence[Estilos], visto_por: int | None = None
    ) -> Iterator[Mundo]:
        """Endless. No two series share any dice, and `estilos` take turns.

        With `visto_por`, what that side cannot see is drawn afresh for each.
        """
        azar, tiradas = Random(serie), _tiradas(self.reglamento.formato, serie)
        for n in count():
            desde = azar.randrange(_TIRADAS - MAXIMO_DE_TURNOS)
            mesa, supuesto = self._real, estado
            if visto_por is not None and self.ocultos(estado, visto_por):
                mesa, supuesto = self._suponer(estado, visto_por, azar)
            propias = tiradas[desde : desde + MAXIMO_DE_TURNOS]
            yield Mundo(supuesto, mesa, estilos[n % len(estilos)], propias)

    def jugar(
        self, mundo: Mundo, lado: int, mia: Accion | None = None, suya: Accion | None = None
    ) -> Final:
        """`mia` and `suya` fix the first turn's choices."""
        estado, mesa, estilos, tiradas = mundo
        resolver, turnos = self.reglamento.resolver, 0
        mesa.sentar()
        for dados, ganas in tiradas:
            if estado.desenlace:
                break
            acciones = mesa.elegir(estado, estilos, ganas)
            if not turnos:
                propia, ajena = mia or acciones[lado], suya or acciones[1 - lado]
                acciones = (ajena, propia) if lado else (propia, ajena)
            estado = resolver(estado, acciones, dados)[0]
            turnos += 1
        peso = _COSTE_DEL_TURNO_CLASICO if self.clasica else 1
        self.gastado += (turnos + _COSTE_DE_SENTARSE) * peso
        ganador = estado.desenlace and estado.desenlace.ganador
        gano = 0.5 if ganador is None else float(ganador == lado)
        return Final(gano, _salud(estado, lado) - _salud(estado, 1 - lado))

    def con_equipos(self, mundo: Mundo, lado: int, mio: Equipo, suyo: Equipo) -> Mundo:
        """The same dice and players, at the start of a battle between these teams."""
        mesa = self._mesa(lado, mio, suyo)
        return mundo._replace(estado=self.reglamento.inicial(mesa.instantanea), mesa=mesa)

    def lo_obvio(self, estado: Posicion, lado: int) -> Accion:
        """The largest damage, or the replacement that deals it."""
        self._real.sentar()
        return self._real.elegir(estado, (Estilo.DIRECTO, Estilo.DIRECTO), (False, False))[lado]

    def _suponer(self, estado: Any, lado: int, azar: Random) -> tuple[Mesa, Posicion]:
        rival, ocultos = 1 - lado, self.ocultos(estado, lado)
        equipo, salud = list(estado.instantanea.equipos[rival]), list(estado.salud[rival])
        if self.clasica:
            posibles = self._parecidos_al_primero(rival) * len(ocultos)
        else:
            vistos = {equipo[puesto].id for puesto in estado.salieron[rival]}
            posibles = [p for p in estado.instantanea.prestados if p.id not in vistos]
        for puesto, pokemon in zip(ocultos, azar.sample(posibles, len(ocultos)), strict=True):
            equipo[puesto], salud[puesto] = pokemon, pokemon.salud_maxima
        mesa = self._mesa(lado, estado.instantanea.equipos[lado], tuple(equipo))
        propia = estado.salud[lado]
        saludes = (tuple(salud), propia) if lado else (propia, tuple(salud))
        return mesa, estado._replace(instantanea=mesa.instantanea, salud=saludes)

    def _mesa(self, lado: int, mio: Equipo, suyo: Equipo) -> Mesa:
        equipos = (suyo, mio) if lado else (mio, suyo)
        if (clave := (*map(id, equipos[0]), 0, *map(id, equipos[1]))) not in self._mesas:
            instantanea = replace(self._real.instantanea, equipos=equipos)
            self._mesas[clave] = Mesa(self._plantel, instantanea)
        return self._mesas[clave]

    def _parecidos_al_primero(self, lado: int) -> list[Ejemplar]:
        """The classic rules show nothing of a bench, so it is taken to be like its lead."""
        if lado not in self._parecidos:
            primero = self._real.instantanea.equipos[lado][0]
            especies = parecidas(self._catalogo, primero, CANDIDATAS)
            self._parecidos[lado] = [Ejemplar.de(e, primero.nivel) for e in especies] or [primero]
        return self._parecidos[lado]


def _salud(estado: Posicion, lado: int) -> float:
    pares = zip(estado.salud[lado], estado.instantanea.equipos[lado], strict=True)
    return sum(salud / pokemon.salud_maxima for salud, pokemon in pares)


@cache
def _tiradas(formato: int, serie: str) -> list[Tirada]:
    """Rolled once in a process. No real battle has such a seed."""
    tirar, azar = REGLAMENTOS[formato].tirar, Random(serie)
    return [
        (tirar(serie, n), (azar.random() < _GANAS_DE_CAMBIAR, azar.random() < _GANAS_DE_CAMBIAR))
        for n in range(_TIRADAS)
    ]


def _ampliar(instantanea: Instantanea, actual: TablaDeTipos) -> TablaDeTipos:
    """The battle's own cells, and today's for the types that only an imagined bench has."""
    uno, otro = instantanea.equipos
    propias = recortar(actual, (*uno, *otro))
    tabla = {
        ataca: {tipo: f for tipo, f in fila.items() if tipo not in propias.get(ataca, ())}
        for ataca, fila in actual.items()
    }
    for ataca, fila in instantanea.tabla.items():
        tabla.setdefault(ataca, {}).update(fila)
    return tabla
