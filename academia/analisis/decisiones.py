"""Which of a player's choices mattered.

A quick estimate names suspects. A suspect counts only if it holds on other dice, against rivals
who also switch and who sometimes answer with any move at all. Neither step knows what the rival
really chose in that turn, or a Pokémon that the player had not seen.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean, stdev
from typing import NamedTuple, cast

from academia.analisis import curva
from academia.analisis.ensayos import Ensayos, Estilos, Mundo
from academia.analisis.mesa import Estilo
from batallas.motor.estado import Accion, Fase, Posicion

PARTE_DE_LA_CRIBA = 0.6  # Of the work.
MAXIMO_DE_DECISIONES = 30
# Each round of the estimate: the worlds that it adds, and how many suspects it leaves.
RONDAS = ((4, 32), (8, 14), (20, 7))
SOSPECHA = 0.1
VENTAJA_DE_LO_OBVIO = 0.05  # Between two that are about as good, the plainer is better advice.
MUNDOS_DE_CONFIRMACION = 96
MUNDOS_CON_EL_EQUIPO_REAL = 36
MUNDOS_POR_OTRA_OPCION = 24
# In wins. The whole gain, the least against each kind of play, and the least with the real bench.
GANANCIA = 0.22
GANANCIA_EN_CADA_CASO = 0.08
GANANCIA_REAL = 0.12
ERRORES_TIPICOS = 3
_PRIMEROS, _GANANCIA_DE_LOS_PRIMEROS = 36, 0.08
_D, _A, _I = Estilo.DIRECTO, Estilo.ASTUTO, Estilo.INQUIETO
# The player's, then the rival's.
_AL_CONFIRMAR = ((_I, _I), (_D, _D), (_A, _A), (_D, _I), (_I, _D), (_A, _I))
_CUALQUIER_RESPUESTA = 4  # In one round of styles of every four.


class Decision(NamedTuple):
    estado: Posicion
    lado: int
    jugada: Accion


class Hallazgo(NamedTuple):
    """`buena` is confirmed to beat `mala`. One of them was played."""

    decision: Decision
    buena: Accion
    mala: Accion
    con_la_buena: float  # The share of wins.
    con_la_mala: float
    perdidas: dict[Accion, float]  # See `_otras`.
    a_ciegas: bool  # The shares are against imagined benches, so the curve may differ.

    @property
    def es_error(self) -> bool:
        return self.mala is self.decision.jugada

    @property
    def ganancia(self) -> float:
        return self.con_la_buena - self.con_la_mala


class Ensayo(NamedTuple):
    """One world, played with the advice and without."""

    con: float
    sin: float
    estilos: Estilos
    al_azar: bool  # The rival's first choice was any, not its style's.


@dataclass
class _Tanteo:
    decision: Decision
    mundos: Iterator[Mundo]
    obvia: Accion
    notas: dict[Accion, list[float]] = field(default_factory=dict)


class _Sospecha(NamedTuple):
    tanteo: _Tanteo
    buena: Accion
    mala: Accion

    @property
    def ganancia(self) -> float:
        return fmean(self.tanteo.notas[self.buena]) - fmean(self.tanteo.notas[self.mala])


def opciones(estado: Posicion, lado: int) -> list[Accion]:
    return cast(list[Accion], list(estado.acciones(lado)))


def hallar(
    ensayos: Ensayos, decisiones: Sequence[Decision], cuantos: int, trabajo: float
) -> list[Hallazgo]:
    """At most one for each decision, and one good choice in all.

    Once it has spent `trabajo` turns it claims nothing more.
    """
    tope = ensayos.gastado + trabajo
    sospechas = _cribar(ensayos, decisiones, ensayos.gastado + PARTE_DE_LA_CRIBA * trabajo)
    hallazgos: list[Hallazgo] = []
    for tanteo, buena, mala in sospechas:
        repetida = any(
            h.decision is tanteo.decision
            or (not h.es_error and buena is tanteo.decision.jugada)
            or _mismo_consejo(h, tanteo.decision, buena)
            for h in hallazgos
        )
        if len(hallazgos) < cuantos and not repetida:
            hallazgo = confirmar(ensayos, tanteo.decision, buena, mala, tope)
            hallazgos += [hallazgo] if hallazgo else []
    return hallazgos


def confirmar(
    ensayos: Ensayos, decision: Decision, buena: Accion, mala: Accion, tope: float = math.inf
) -> Hallazgo | None:
    estado, lado, _ = decision

    def ensayar() -> Iterator[Ensayo]:
        for mundo, suya in _pruebas(ensayos, decision):
            con, sin = (ensayos.jugar(mundo, lado, mia, suya).gano for mia in (buena, mala))
            yield Ensayo(con, sin, mundo.estilos, suya is not None)

    partes = sentenciar(ensayos, ensayar(), tope)
    a_ciegas = bool(ensayos.ocultos(estado, lado))
    if not partes or (a_ciegas and not _habria_servido(ensayos, decision, buena, mala)):
        return None
    perdidas = _otras(ensayos, decision, buena, mala)
    return Hallazgo(decision, buena, mala, *partes, perdidas, a_ciegas)


def sentenciar(
    ensayos: Ensayos, serie: Iterator[Ensayo], tope: float, minima: float = GANANCIA
) -> tuple[float, float] | None:
    """Both shares of wins, if the advice gains clearly and against every kind of play."""
    pares: list[tuple[float, float]] = []
    casos: dict[tuple[int, bool], list[float]] = {}
    for con, sin, estilos, al_azar in islice(serie, MUNDOS_DE_CONFIRMACION):
        if ensayos.gastado > tope:
            return None
        pares.append((con, sin))
        for caso in enumerate((estilos[0] is _D, estilos[1] is _D, al_azar)):
            casos.setdefault(caso, []).append(con - sin)
        if len(pares) == _PRIMEROS and fmean(a - b for a, b in pares) < _GANANCIA_DE_LOS_PRIMEROS:
            return None
    ganancias = [con - sin for con, sin in pares]
    if (
        fmean(ganancias) < max(minima, ERRORES_TIPICOS * stdev(ganancias) / len(pares) ** 0.5)
        or min(map(fmean, casos.values())) < GANANCIA_EN_CADA_CASO
    ):
        return None
    return fmean(con for con, _ in pares), fmean(sin for _, sin in pares)


def _otras(
    ensayos: Ensayos, decision: Decision, buena: Accion, mala: Accion
) -> dict[Accion, float]:
    """How many wins each other choice gives up against `buena`, for whoever tries again."""
    estado, lado, _ = decision
    pruebas = list(islice(_pruebas(ensayos, decision), MUNDOS_POR_OTRA_OPCION))
    partes = {
        mia: fmean(ensayos.jugar(mundo, lado, mia, suya).gano for mundo, suya in pruebas)
        for mia in opciones(estado, lado)
        if mia is not mala
    }
    return {mia: partes[buena] - parte for mia, parte in partes.items() if mia is not buena}


def _cribar(ensayos: Ensayos, decisiones: Sequence[Decision], tope: float) -> list[_Sospecha]:
    """The likeliest first, with errors ahead of good choices."""
    sospechas: list[_Sospecha] = []
    for decision in decisiones[:MAXIMO_DE_DECISIONES]:
        estado, lado, jugada = decision
        obvia = ensayos.lo_obvio(estado, lado)
        tanteo = _Tanteo(decision, ensayos.mundos(estado, "criba", curva.ESTILOS, lado), obvia)
        otras = [a for a in opciones(estado, lado) if a not in (jugada, Accion.PASAR)]
        sospechas += [_Sospecha(tanteo, otra, jugada) for otra in otras]
        if jugada is not Accion.PASAR and obvia in otras:
            sospechas.append(_Sospecha(tanteo, jugada, obvia))
    for mundos, quedan in RONDAS:
        for tanteo in {id(s.tanteo): s.tanteo for s in sospechas}.values():
            if ensayos.gastado > tope:
                break
            acciones = {a for s in sospechas if s.tanteo is tanteo for a in (s.buena, s.mala)}
            for mundo in islice(tanteo.mundos, mundos):
                for accion in acciones:
                    nota = ensayos.jugar(mundo, tanteo.decision.lado, accion).nota
                    tanteo.notas.setdefault(accion, []).append(nota)
        vivas = (s for s in sospechas if s.tanteo.notas and s.ganancia > 0)
        sospechas = sorted(vivas, key=_prioridad)[:quedan]
    return [sospecha for sospecha in sospechas if sospecha.ganancia >= SOSPECHA]


def _prioridad(sospecha: _Sospecha) -> float:
    es_error = sospecha.mala is sospecha.tanteo.decision.jugada
    ventaja = VENTAJA_DE_LO_OBVIO * (sospecha.buena is sospecha.tanteo.obvia)
    return -sospecha.ganancia * (1 if es_error else 0.75) - ventaja


def _pruebas(ensayos: Ensayos, decision: Decision) -> Iterator[tuple[Mundo, Accion | None]]:
    """Each world, with the rival's first choice unless that is left to its style."""
    estado, lado, _ = decision
    mundos = ensayos.mundos(estado, "confirmacion", al_confirmar(lado), lado)
    respuestas = [a for a in opciones(estado, 1 - lado) if a is not Accion.PASAR]
    for n, mundo in enumerate(mundos):
        ronda = n // len(_AL_CONFIRMAR)
        cualquiera = estado.fase is Fase.ACCION and ronda % _CUALQUIER_RESPUESTA == 1
        yield (
            mundo,
            respuestas[(n + ronda // 4) % len(respuestas)] if cualquiera and respuestas else None,
        )


def _habria_servido(ensayos: Ensayos, decision: Decision, buena: Accion, mala: Accion) -> bool:
    """The rival's real bench never makes an error, but it clears a choice that cost nothing."""
    estado, lado, _ = decision
    mundos = islice(ensayos.mundos(estado, "real", al_confirmar(lado)), MUNDOS_CON_EL_EQUIPO_REAL)
    jugar = ensayos.jugar
    ganancia = fmean(jugar(m, lado, buena).gano - jugar(m, lado, mala).gano for m in mundos)
    return ganancia >= GANANCIA_REAL


def al_confirmar(lado: int) -> list[Estilos]:
    """The confirmation's players, by side, when it advises `lado`."""
    return [(ajeno, propio) if lado else (propio, ajeno) for propio, ajeno in _AL_CONFIRMAR]


def _mismo_consejo(hallazgo: Hallazgo, decision: Decision, buena: Accion) -> bool:
    """The same advice against the same rival teaches nothing the second time."""
    antes, ahora, rival = hallazgo.decision.estado, decision.estado, 1 - decision.lado
    if hallazgo.buena is not buena or antes.activos[rival] != ahora.activos[rival]:
        return False
    return buena.entrante is not None or antes.activos == ahora.activos
