"""Looking ahead: who should be on the field this turn?

It imagines the rival's hidden bench many times over, and plays each imagined battle to its end.
Those run on a sketch of the rules (best move, one damage figure for each pairing), because the
real engine would fit a tenth as many in the same time. The work is fixed, so the same dice give
the same choice on any machine.
"""

import math
from random import Random
from typing import NamedTuple

from batallas.bots.equipo import parecidas
from batallas.bots.vista import Vista, suponer
from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.dano import dano, efectividad
from entrenadores.fichas import Catalogo, TablaDeTipos
from entrenadores.reglas import Ejemplar

MUNDOS = 40
ESPECIES_PLAUSIBLES = 60
# A switch gives away a hit, so it has to beat staying by more than the sampling's noise.
VENTAJA_PARA_CAMBIAR = 0.02
# The lead in health, in whole Pokémon, that makes a win about three chances in four.
HOLGURA = 0.25
_PORCENTAJE_MEDIO = (PORCENTAJE_MINIMO + PORCENTAJE_MAXIMO) // 2
_DISPERSION = 0.05


class _Cruce(NamedTuple):
    """One of the bot's Pokémon against one of the rival's. Damage is a share of full health."""

    da: float
    recibe: float
    ventaja: int  # In speed.


class _Mundo(NamedTuple):
    """One guess at the rival's team, its active Pokémon first."""

    cruces: list[list[_Cruce]]  # By the rival's Pokémon, then by the bot's.
    salud: list[float]


def danos_medios(atacante: Ejemplar, defensor: Ejemplar, tabla: TablaDeTipos) -> list[int]:
    return [
        dano(atacante, defensor, m, efectividad(tabla, m.tipo, defensor.tipos), _PORCENTAJE_MEDIO)
        for m in atacante.movimientos
    ]


def mejor_puesto(vista: Vista, catalogo: Catalogo, azar: Random) -> int:
    """The place in the team of the Pokémon to fight with: the active one, unless a switch pays."""
    salud = [s / p.salud_maxima for s, p in zip(vista.salud, vista.equipo, strict=True)]
    valores = {puesto: 0.0 for puesto, queda in enumerate(salud) if queda > 0}
    if len(valores) == 1:
        return vista.activo
    for mundo in _imaginar(vista, catalogo, azar):
        for puesto in valores:
            propia = salud.copy()
            if puesto != vista.activo:
                propia[puesto] -= mundo.cruces[0][puesto].recibe
            valores[puesto] += _jugar(mundo, propia, puesto) / MUNDOS
    valores[vista.activo] += VENTAJA_PARA_CAMBIAR
    return max(valores, key=valores.__getitem__)


def _imaginar(vista: Vista, catalogo: Catalogo, azar: Random) -> list[_Mundo]:
    """The hidden Pokémon are drawn from species about as strong as the one on the field."""
    vistos = (vista.rival, *vista.retirados)
    conocidos = [suponer(visto, catalogo, vista.propio) for visto in vistos]
    fijos = [_cruzar(vista, rival, catalogo.tabla) for rival in conocidos]
    salud = [visto.salud_actual / visto.salud_maxima for visto in vistos] + [1.0] * vista.ocultos
    especies = parecidas(catalogo, conocidos[0], ESPECIES_PLAUSIBLES) if vista.ocultos else []
    posibles = [
        _cruzar(vista, Ejemplar.de(especie, vista.rival.nivel), catalogo.tabla)
        for especie in azar.sample(especies, min(len(especies), MUNDOS))
    ]
    mundos = []
    for _ in range(MUNDOS):
        cruces = fijos + azar.choices(posibles or fijos, k=vista.ocultos)
        mundos.append(_Mundo([_con_suerte(fila, azar) for fila in cruces], salud))
    return mundos


def _cruzar(vista: Vista, rival: Ejemplar, tabla: TablaDeTipos) -> list[_Cruce]:
    return [
        _Cruce(
            max(danos_medios(propio, rival, tabla), default=1) / rival.salud_maxima,
            max(danos_medios(rival, propio, tabla)) / propio.salud_maxima,
            propio.velocidad - rival.velocidad,
        )
        for propio in vista.equipo
    ]


def _con_suerte(cruces: list[_Cruce], azar: Random) -> list[_Cruce]:
    """Roll the damage and the speed ties, so that no plan rests on a hit that barely suffices."""
    mia, suya = (1 + azar.uniform(-_DISPERSION, _DISPERSION) for _ in range(2))
    moneda = azar.choice((-1, 1))
    return [_Cruce(da * mia, recibe * suya, ventaja or moneda) for da, recibe, ventaja in cruces]


def _jugar(mundo: _Mundo, propia: list[float], mio: int) -> float:
    """The bot's chances, from 0 to 1, if from here on both sides only attack."""
    ajena = mundo.salud.copy()
    for suyo, cruces in enumerate(mundo.cruces):
        while ajena[suyo] > 0:
            if propia[mio] <= 0:
                mio = next((puesto for puesto, queda in enumerate(propia) if queda > 0), -1)
                if mio < 0:
                    return _opciones(-sum(ajena[suyo:]))
            da, recibe, ventaja = cruces[mio]
            # Skip to the next faint: how many hits each needs, and how many each gets to land.
            mios, suyos = math.ceil(ajena[suyo] / da), math.ceil(propia[mio] / recibe)
            primero = ventaja > 0
            if mios < suyos + primero:
                ajena[suyo] = 0
                propia[mio] -= (mios - primero) * recibe
            else:
                propia[mio] = 0
                ajena[suyo] -= (suyos - (not primero)) * da
    return _opciones(sum(queda for queda in propia if queda > 0))


def _opciones(ventaja: float) -> float:
    return 1 / (1 + math.exp(-ventaja / HOLGURA))
