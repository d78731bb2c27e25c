"""How each difficulty chooses."""

from random import Random

from batallas.bots import prevision
from batallas.bots.vista import Vista, observar, suponer
from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Estado
from entrenadores.fichas import Catalogo

DIFICULTADES = ("facil", "normal", "dificil")


def elegir(dificultad: str, estado: Estado, lado: int, catalogo: Catalogo, azar: Random) -> Accion:
    """A legal choice, from no more than a player on `lado` would know.

    The type chart is the catalogue's: the battle's own is cut down to the two teams, so it would
    give away the rival's bench.
    """
    vista = observar(estado, lado)
    return _ESTRATEGIAS[dificultad](vista, catalogo, azar)


def _al_azar(vista: Vista, catalogo: Catalogo, azar: Random) -> Accion:
    return azar.choice([a for a in vista.acciones if a is not Accion.PASAR] or vista.acciones)


def _al_mayor_dano(vista: Vista, catalogo: Catalogo, azar: Random) -> Accion:
    rival = suponer(vista.rival, catalogo, vista.propio)
    danos = prevision.danos_medios(vista.propio, rival, catalogo.tabla)
    return ATAQUES[danos.index(max(danos))] if danos else Accion.PASAR


def _con_prevision(vista: Vista, catalogo: Catalogo, azar: Random) -> Accion:
    puesto = prevision.mejor_puesto(vista, catalogo, azar)
    return _al_mayor_dano(vista, catalogo, azar) if puesto == vista.activo else CAMBIOS[puesto]


_ESTRATEGIAS = dict(zip(DIFICULTADES, (_al_azar, _al_mayor_dano, _con_prevision), strict=True))
