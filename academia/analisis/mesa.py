"""Imagined players on the real engine: the bots' instincts, choosing from a real state."""

from dataclasses import replace
from enum import Enum
from math import ceil
from typing import Any

from batallas.bots.tactico.boceto import Luchador
from batallas.bots.tactico.instinto import Cruces, con_astucia, relevo
from batallas.motor.estado import ATAQUES, CAMBIOS, LADOS, Accion, Fase, Instantanea
from batallas.tactica.estado import SIN_ETAPAS, Estado, Marcas
from entrenadores.fichas import FichaDeMovimiento, TablaDeTipos
from entrenadores.reglas import Ejemplar

# The instincts need a move, so a Pokémon that has none gets one that it cannot use.
_NINGUNO = FichaDeMovimiento("", "normal", 0, usos=0)
_MUCHOS_GOLPES = 99


class Estilo(Enum):
    DIRECTO = "directo"  # The largest damage.
    ASTUTO = "astuto"  # It also heals, raises, inflicts statuses and uses priority.
    INQUIETO = "inquieto"  # It also switches out of a duel that a teammate would win.


class Plantel:
    """The fighters of one analysis, so that each pair's damage is worked out once."""

    def __init__(self, tabla: TablaDeTipos) -> None:
        self.cruces = Cruces(tabla)
        self._luchadores: dict[tuple[int, int, Ejemplar], Luchador] = {}

    def luchador(self, lado: int, puesto: int, pokemon: Ejemplar) -> Luchador:
        if (clave := (lado, puesto, pokemon)) not in self._luchadores:
            armado = pokemon if pokemon.movimientos else replace(pokemon, movimientos=(_NINGUNO,))
            self._luchadores[clave] = Luchador(armado, pokemon.salud_maxima, Marcas())
        return self._luchadores[clave]


class Mesa:
    """Two teams. Call `sentar` before a battle, since tables share their fighters."""

    def __init__(self, plantel: Plantel, instantanea: Instantanea) -> None:
        self.instantanea = instantanea
        self._cruces = plantel.cruces
        self._equipos = [
            [plantel.luchador(lado, *par) for par in enumerate(instantanea.equipos[lado])]
            for lado in LADOS
        ]
        self._vistos: list[object] = [None, None]

    def sentar(self) -> None:
        self._vistos = [None, None]
        for equipo in self._equipos:
            for luchador in equipo:
                luchador.equipo = equipo

    def elegir(
        self, estado: Any, estilos: tuple[Estilo, Estilo], ganas: tuple[bool, bool]
    ) -> tuple[Accion, Accion]:
        """`ganas` says who feels like switching, or two restless players would never stop."""
        uno, otro = self._al_dia(estado, 0), self._al_dia(estado, 1)
        if estado.fase is Fase.RELEVO:
            return self._relevar(0, uno, otro, estilos[0]), self._relevar(1, otro, uno, estilos[1])
        return (
            self._actuar(estado, 0, uno, otro, estilos[0], ganas[0]),
            self._actuar(estado, 1, otro, uno, estilos[1], ganas[1]),
        )

    def _al_dia(self, estado: Any, lado: int) -> Luchador:
        """The active fighter. The bench is copied only when it may have changed."""
        equipo, activo, salud = self._equipos[lado], estado.activos[lado], estado.salud[lado]
        tactico = type(estado) is Estado
        visto = (activo, estado.marcas[lado], estado.etapas[lado]) if tactico else activo
        if visto != self._vistos[lado]:
            self._vistos[lado] = visto
            for puesto, luchador in enumerate(equipo):
                luchador.salud = salud[puesto]
                if tactico:
                    etapas = estado.etapas[lado] if puesto == activo else SIN_ETAPAS
                    _marcar(luchador, estado.marcas[lado][puesto], etapas)
        propio: Luchador = equipo[activo]
        propio.salud = salud[activo]
        return propio

    def _relevar(self, lado: int, propio: Luchador, rival: Luchador, estilo: Estilo) -> Accion:
        if propio.salud:
            return Accion.ESPERAR
        equipo = self._equipos[lado]
        entra = relevo(self._cruces, equipo, rival, estilo is not Estilo.DIRECTO)
        return CAMBIOS[equipo.index(entra or propio)]

    def _actuar(
        self, estado: Any, lado: int, propio: Luchador, rival: Luchador, estilo: Estilo, ganas: bool
    ) -> Accion:
        mio = self._cruces[propio, rival]
        if estilo is Estilo.DIRECTO:
            golpe = mio.mejor
        else:
            if ganas and estilo is Estilo.INQUIETO and not self._gana(propio, rival, 0):
                for puesto, otro in enumerate(propio.equipo):
                    if otro.salud and otro is not propio and self._gana(otro, rival, 1):
                        return CAMBIOS[puesto]
            golpe = con_astucia(propio, mio, rival, self._cruces[rival, propio])
        if propio.le_queda(golpe):
            return ATAQUES[golpe.cual]
        quedan = [golpe for golpe in mio.golpes if propio.le_queda(golpe)]
        return ATAQUES[max(quedan, key=lambda golpe: golpe.medio).cual] if quedan else Accion.PASAR

    def _gana(self, propio: Luchador, rival: Luchador, de_ventaja: int) -> bool:
        """Whether it wins a plain exchange of hits, after giving the rival that many."""
        mios, suyos = self._golpes(propio, rival), self._golpes(rival, propio)
        return mios + de_ventaja < suyos + (propio.velocidad > rival.velocidad)

    def _golpes(self, propio: Luchador, rival: Luchador) -> int:
        golpe = self._cruces[propio, rival].mejor.medio * propio.ataque / rival.defensa
        return ceil(rival.salud / golpe) if golpe else _MUCHOS_GOLPES


def _marcar(luchador: Luchador, marcas: Marcas, etapas: tuple[int, ...]) -> None:
    cambia = luchador.condicion != marcas.condicion or luchador.etapas != etapas
    luchador.condicion, luchador.dormido, luchador.gastados = marcas
    if cambia:
        luchador.etapas = etapas
        luchador.recalcular()
