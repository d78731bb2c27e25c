"""Playing one imagined battle to its end."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from batallas.bots.tactico.boceto import Luchador, jugar_turno
from batallas.bots.tactico.instinto import Cruces, con_astucia, relevo
from batallas.tactica.azar import Azar, tirar_con

MAXIMO_DE_TURNOS = 30
_TIRADAS = 1024
# A win is worth 1. Each whole Pokémon of health to spare adds this much.
VALOR_DEL_MARGEN = 0.35


class Mundo(NamedTuple):
    """One guess at all that is not known."""

    equipo: Sequence[Luchador]  # The rival's.
    astuto: bool  # The rival plays with guile, and not just for damage.
    tiradas: Sequence[Azar]


class Plan(NamedTuple):
    """Field this one, then use that move so many times, then go on by instinct."""

    luchador: Luchador
    movimiento: int = 0
    veces: int = 0


def tiradas(azar: Random) -> Sequence[Azar]:
    desde = azar.randrange(_TIRADAS - MAXIMO_DE_TURNOS)
    return _todas_las_tiradas()[desde : desde + MAXIMO_DE_TURNOS]


@cache
def _todas_las_tiradas() -> list[Azar]:
    """Rolled once, since rolling would cost as much as playing. No real battle uses them."""
    azar = Random(0)
    return [tirar_con(azar) for _ in range(_TIRADAS)]


def ensayar(
    cruces: Cruces,
    equipo: Sequence[Luchador],
    propio: Luchador,
    rival: Luchador,
    mundo: Mundo,
    plan: Plan,
) -> tuple[float, int]:
    """How well it ends, and how many turns it took to imagine."""
    ajenos, astuto, dados = mundo
    for luchador in (*equipo, *ajenos):
        luchador.reiniciar()
    for luchador in ajenos:
        luchador.equipo = ajenos
    entrante, movimiento, veces = plan
    if propio.salud <= 0:
        propio = entrante
    if rival.salud <= 0:
        rival = relevo(cruces, ajenos, propio, astuto) or rival
    mio, suyo = cruces[propio, rival], cruces[rival, propio]
    turnos = 0
    for azar in dados:
        turnos += 1
        respuesta = con_astucia(rival, suyo, propio, mio) if astuto else suyo.mejor
        if turnos == 1 and entrante is not propio:
            propio.retirar()
            propio, golpe = entrante, None
            mio, suyo = cruces[propio, rival], cruces[rival, propio]
            respuesta = suyo.golpes[respuesta.cual]
        elif veces and propio.le_queda(mio.golpes[movimiento]):
            veces -= 1
            golpe = mio.golpes[movimiento]
        else:
            golpe = con_astucia(propio, mio, rival, suyo)
        jugar_turno(propio, golpe, rival, respuesta, azar)
        if propio.salud <= 0 or rival.salud <= 0:
            veces = 0
            uno = propio if propio.salud > 0 else relevo(cruces, equipo, rival, True)
            otro = rival if rival.salud > 0 else relevo(cruces, ajenos, propio, astuto)
            if not (uno and otro):
                break
            propio, rival = uno, otro
            mio, suyo = cruces[propio, rival], cruces[rival, propio]
    margen = _salud(equipo) - _salud(ajenos)
    return (margen > 0) + margen * VALOR_DEL_MARGEN, turnos


def _salud(equipo: Sequence[Luchador]) -> float:
    total = 0.0
    for luchador in equipo:
        if luchador.salud > 0:
            total += luchador.salud / luchador.maxima
    return total
