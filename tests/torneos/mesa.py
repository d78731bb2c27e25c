"""Tournaments played on paper, for the pure rules."""

from dataclasses import replace
from datetime import UTC, datetime

from torneos.reglas.cuadro import Cruce, Cuadro, Estado, Fase, Jugador, Motivo, Sistema

HORA = datetime(2030, 1, 1, tzinfo=UTC)


def nuevo(cuantos, sistema=Sistema.SUIZO, **resto):
    """Each player's id is their seed."""
    jugadores = {n: Jugador(n, n) for n in range(1, cuantos + 1)}
    return Cuadro(sistema, Estado.EN_CURSO, jugadores, (), **resto)


def jugar(cuadro, parejas, gana=min, cuando=HORA):
    """One more round, in which `gana(uno, otro)` wins, or nobody if it gives None."""
    ronda = 1 if cuadro.sistema is Sistema.CONTINUO else cuadro.ronda + 1
    cruces = list(cuadro.cruces)
    for mesa, uno, otro in parejas:
        ganador = uno if otro is None else gana(uno, otro)
        motivo = Motivo.DESCANSO if otro is None else Motivo.BATALLA if ganador else Motivo.NULA
        numero = len(cruces) + 1
        cruces.append(
            Cruce(numero, ronda, mesa, uno, otro, Fase.TERMINADO, cuando, ganador, motivo)
        )
    return replace(cuadro, cruces=tuple(cruces))


def resultados(cuadro, *rondas):
    """Each round is a list of (winner, loser)."""
    for ronda in rondas:
        cuadro = jugar(cuadro, [(n, *par) for n, par in enumerate(ronda)], lambda uno, _: uno)
    return cuadro


def con_plaza(cuadro, id, plaza):
    jugador = cuadro.jugadores[id]._replace(plaza=plaza)
    return replace(cuadro, jugadores={**cuadro.jugadores, id: jugador})
