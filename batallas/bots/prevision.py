"""Looking ahead: who should be on the field this turn?

It imagines the rival's hidden bench many times over, and plays each imagined battle to its end.
Those run on a sketch of the rules that jumps from one faint to the next, because the real engine
would fit far fewer in the same time. The work is fixed, so the same dice give the same choice on
any machine.
"""

import math
from itertools import cycle, islice, product
from random import Random
from typing import NamedTuple

from batallas.bots.equipo import parecidas
from batallas.bots.vista import Vista, suponer
from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.dano import DANO_MINIMO, dano, efectividad
from entrenadores.fichas import Catalogo, TablaDeTipos
from entrenadores.reglas import Ejemplar

ESPECIES_POR_OCULTO = 8
MUNDOS = ESPECIES_POR_OCULTO**2  # Every pair of guesses at two hidden Pokémon, once.
# A switch gives away a hit, so it has to beat staying by more than the sampling's noise.
VENTAJA_PARA_CAMBIAR = 0.03
# How much health, in whole Pokémon, it takes for a win or a loss to count as a clear one.
HOLGURA = 0.6
CAMBIOS_FUTUROS = 1
_CIEN_TIRADAS = 100 * (PORCENTAJE_MINIMO + PORCENTAJE_MAXIMO) // 2
_DISPERSION = 0.05


class _Cruce(NamedTuple):
    """One of the bot's Pokémon against one of the rival's. Damage is a share of full health."""

    da: float
    recibe: float
    ventaja: int  # In speed.
    al_entrar: list[float]  # What each teammate takes on coming in, from the move meant for this.


class _Mundo(NamedTuple):
    """One guess at the rival's team, its active Pokémon first."""

    cruces: list[list[_Cruce]]  # By the rival's Pokémon, then by the bot's.
    salud: list[float]


def danos_medios(atacante: Ejemplar, defensor: Ejemplar, tabla: TablaDeTipos) -> list[float]:
    """Each move's expected damage. Truncation takes half a point from the average hit."""
    en_cien = (
        dano(atacante, defensor, m, efectividad(tabla, m.tipo, defensor.tipos), _CIEN_TIRADAS)
        for m in atacante.movimientos
    )
    return [max(DANO_MINIMO, total / 100 - 0.5) for total in en_cien]


def mejor_puesto(vista: Vista, catalogo: Catalogo, azar: Random) -> int:
    """The place in the team of the Pokémon to fight with: the active one, unless a switch pays."""
    salud = [s / p.salud_maxima for s, p in zip(vista.salud, vista.equipo, strict=True)]
    valores = {puesto: 0.0 for puesto, queda in enumerate(salud) if queda > 0}
    if len(valores) == 1:
        return vista.activo
    for mundo in _imaginar(vista, catalogo, azar):
        for puesto in valores:
            valor = _probar(mundo, salud, mundo.salud, vista.activo, puesto, 0, CAMBIOS_FUTUROS)
            valores[puesto] += valor / MUNDOS
    valores[vista.activo] += VENTAJA_PARA_CAMBIAR
    return max(valores, key=valores.__getitem__)


def _imaginar(vista: Vista, catalogo: Catalogo, azar: Random) -> list[_Mundo]:
    activo = _cruzar(vista, suponer(vista.rival, catalogo, vista.propio), catalogo.tabla)
    salud = [vista.rival.salud_actual / vista.rival.salud_maxima] + [1.0] * vista.ocultos
    # The bot's team was scaled to the rival's one by one, so its own last members are the best
    # guess at the level and strength of those that have not come out.
    posibles = [[activo]]
    for patron in vista.equipo[len(vista.equipo) - vista.ocultos :]:
        especies = parecidas(catalogo, patron, ESPECIES_POR_OCULTO)
        rivales = [Ejemplar.de(especie, patron.nivel) for especie in especies]
        posibles.append([_cruzar(vista, rival, catalogo.tabla) for rival in rivales] or [activo])
    return [
        _Mundo([_con_suerte(fila, azar) for fila in cruces], salud)
        for cruces in islice(cycle(product(*posibles)), MUNDOS)
    ]


def _cruzar(vista: Vista, rival: Ejemplar, tabla: TablaDeTipos) -> list[_Cruce]:
    golpes = [
        [golpe / propio.salud_maxima for golpe in danos_medios(rival, propio, tabla)]
        for propio in vista.equipo
    ]
    cruces = []
    for propio, recibidos in zip(vista.equipo, golpes, strict=True):
        da = max(danos_medios(propio, rival, tabla), default=1) / rival.salud_maxima
        peor = recibidos.index(max(recibidos))
        al_entrar = [a_otro[peor] for a_otro in golpes]
        cruces.append(_Cruce(da, recibidos[peor], propio.velocidad - rival.velocidad, al_entrar))
    return cruces


def _con_suerte(cruces: list[_Cruce], azar: Random) -> list[_Cruce]:
    """Roll the damage and the speed ties, so that no plan rests on a hit that barely suffices."""
    mia, suya = (1 + azar.uniform(-_DISPERSION, _DISPERSION) for _ in range(2))
    moneda = azar.choice((-1, 1))
    return [_Cruce(c.da * mia, c.recibe * suya, c.ventaja or moneda, c.al_entrar) for c in cruces]


def _probar(
    mundo: _Mundo,
    propia: list[float],
    ajena: list[float],
    sale: int,
    mio: int,
    suyo: int,
    cambios: int,
) -> float:
    """How well it ends, from 0 to 1, if `mio` takes over from `sale` and fights to a faint.

    After a faint the bot may switch again, `cambios` times in all. The rival only attacks.
    """
    propia, ajena = propia.copy(), ajena.copy()
    if mio != sale:
        propia[mio] = max(0, propia[mio] - mundo.cruces[suyo][sale].al_entrar[mio])
    if propia[mio] > 0:
        da, recibe, ventaja, _ = mundo.cruces[suyo][mio]
        mios, suyos = math.ceil(ajena[suyo] / da), math.ceil(propia[mio] / recibe)
        primero = ventaja > 0
        if mios < suyos + primero:
            propia[mio] -= (mios - primero) * recibe
            ajena[suyo] = 0
            suyo += 1
        else:
            ajena[suyo] -= (suyos - (not primero)) * da
            propia[mio] = 0
    en_pie = [puesto for puesto, queda in enumerate(propia) if queda > 0]
    if not en_pie or suyo == len(ajena):
        margen = sum(propia) - sum(ajena)  # Half of the score is winning, and half is by how much.
        return (bool(en_pie) + 1 / (1 + math.exp(-margen / HOLGURA))) / 2
    activo = mio if mio in en_pie else en_pie[0]
    return max(
        _probar(mundo, propia, ajena, activo, otro, suyo, cambios - (otro != activo))
        for otro in (en_pie if cambios else [activo])
    )
