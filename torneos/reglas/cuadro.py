"""A tournament at one moment: its terms, its players and every pairing so far."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

MINIMO_DE_JUGADORES, MAXIMO_DE_JUGADORES = 2, 256
MAXIMO_DE_CRUCES = 10_000
_NUNCA = datetime.min.replace(tzinfo=UTC)


class Sistema(StrEnum):
    SUIZO = "suizo"
    ELIMINATORIA = "eliminatoria"
    CONTINUO = "continuo"


class Estado(StrEnum):
    INSCRIPCION = "inscripcion"
    EN_CURSO = "en_curso"
    PAUSADO = "pausado"
    TERMINADO = "terminado"
    CANCELADO = "cancelado"

    @property
    def cerrado(self) -> bool:
        return self in (Estado.TERMINADO, Estado.CANCELADO)


class Pausa(StrEnum):
    """Why it is paused."""

    ORGANIZADOR = "organizador"
    RONDA = "ronda"  # It was to stop after the round that has just ended.
    AUSENCIAS = "ausencias"  # By itself.


class Plaza(StrEnum):
    """Whether a player is still to be paired, and if not, why."""

    ACTIVO = "activo"
    RETIRADO = "retirado"  # They left, or their account did.
    AUSENTE = "ausente"  # They missed too many battles in a row.
    EXPULSADO = "expulsado"


class Fase(StrEnum):
    PENDIENTE = "pendiente"
    JUGANDO = "jugando"
    TERMINADO = "terminado"


class Motivo(StrEnum):
    """How a pairing was decided."""

    BATALLA = "batalla"
    NULA = "nula"
    DESCANSO = "descanso"
    AUSENCIA = "ausencia"
    EXPULSION = "expulsion"
    CORREGIDO = "corregido"
    ANULADO = "anulado"  # A teacher voided its battle afterwards.
    INTERRUMPIDO = "interrumpido"  # The tournament was closed first.


class Lugar(NamedTuple):
    """Where a player finished."""

    puesto: int
    desempate: int
    podio: bool


class Jugador(NamedTuple):
    id: int
    siembra: int  # 1 is the top seed.
    plaza: Plaza = Plaza.ACTIVO
    volvio_en: int = 0  # Misses count only in pairings with a higher number.
    entrenador_id: int | None = None
    usuario: str = ""
    rotulo: str = ""  # The name as they typed it, for sentences.
    # Away when the organiser ended a pause, and ever since. They count towards no new one.
    excusado: bool = False
    lugar: Lugar | None = None


class Pareja(NamedTuple):
    mesa: int  # From 0. In a bracket, tables 2n and 2n + 1 feed table n of the next round.
    uno: int
    otro: int | None  # None for a bye.


class Cruce(NamedTuple):
    numero: int  # From 1, across the whole tournament.
    ronda: int
    mesa: int
    uno: int
    otro: int | None
    fase: Fase
    desde: datetime  # When it entered that phase.
    ganador: int | None = None
    motivo: Motivo | None = None
    batalla: int | None = None
    falto_uno: bool = False
    falto_otro: bool = False
    regalado: bool = False  # Its loser made no choice, or it was decided with no battle.

    @property
    def jugadores(self) -> tuple[int, ...]:
        return (self.uno,) if self.otro is None else (self.uno, self.otro)

    @property
    def abierto(self) -> bool:
        return self.fase is not Fase.TERMINADO

    def rival_de(self, jugador: int) -> int | None:
        return self.otro if jugador == self.uno else self.uno

    def falto(self, jugador: int) -> bool:
        return self.falto_uno if jugador == self.uno else self.falto_otro

    @property
    def gratis(self) -> bool:
        """A bye or a walkover."""
        return self.regalado or self.motivo in (Motivo.DESCANSO, Motivo.AUSENCIA)

    @property
    def con_batalla(self) -> bool:
        return hubo_batalla(self.batalla, self.motivo, self.regalado)


@dataclass(frozen=True)
class Cuadro:
    sistema: Sistema
    estado: Estado
    jugadores: dict[int, Jugador]
    cruces: tuple[Cruce, ...]  # By number.
    rondas: int | None = None  # How many will be played. None if it is left to the start.
    pausa: int = 0
    hasta: datetime | None = None  # When a continuous one stops pairing.
    minutos: int | None = None
    limite: int = 0
    liga: bool = False
    desde: datetime = _NUNCA  # When its `estado` last changed.
    pausado_por: Pausa | None = None
    parar: bool = False  # It pauses once the open pairings are decided.
    aguarda: bool = False  # Its battles have been told to wait for whoever is away.

    @property
    def ronda(self) -> int:
        """The latest that was paired, or 0."""
        return self.cruces[-1].ronda if self.cruces else 0

    @cached_property
    def ultima_ronda(self) -> list[Cruce]:
        return [cruce for cruce in self.cruces if cruce.ronda == self.ronda]

    @cached_property
    def abiertos(self) -> list[Cruce]:
        return [cruce for cruce in self.cruces if cruce.abierto]

    @cached_property
    def activos(self) -> list[int]:
        return [j.id for j in self.jugadores.values() if j.plaza is Plaza.ACTIVO]

    @cached_property
    def cruces_de(self) -> dict[int, list[Cruce]]:
        propios = defaultdict(list)
        for cruce in self.cruces:
            for jugador in cruce.jugadores:
                propios[jugador].append(cruce)
        return {id: propios[id] for id in self.jugadores}

    @cached_property
    def puntos(self) -> dict[int, int]:
        return {id: sum(c.ganador == id for c in suyos) for id, suyos in self.cruces_de.items()}

    def rivales_de(self, jugador: int) -> list[int]:
        """One for each time that they were paired, unless the tournament's end cut it short."""
        suyos = (c for c in self.cruces_de[jugador] if c.motivo is not Motivo.INTERRUMPIDO)
        return [rival for cruce in suyos if (rival := cruce.rival_de(jugador)) is not None]

    def jugo(self, jugador: int) -> bool:
        return any(c.con_batalla and not c.falto(jugador) for c in self.cruces_de[jugador])

    def segundos_de_continuo(self, ahora: datetime) -> float:
        """Until a continuous one stops pairing."""
        if self.hasta is None:
            return 60 * (self.minutos or 0)
        reloj = self.desde if self.estado is Estado.PAUSADO else ahora
        return max(0.0, (self.hasta - reloj).total_seconds())

    def empareja_mas(self, ahora: datetime) -> bool:
        """False in the last round, and when a continuous one's time is up."""
        if self.sistema is Sistema.CONTINUO:
            return self.segundos_de_continuo(ahora) > 0 and len(self.cruces) < MAXIMO_DE_CRUCES
        return self.ronda != self.rondas

    def eliminado(self, jugador: int) -> bool:
        if self.sistema is not Sistema.ELIMINATORIA or not self.cruces:
            return False
        ultimo = next(reversed(self.cruces_de[jugador]), None)
        if ultimo is None or ultimo.ronda < self.ronda:
            return True
        sin_decidir = ultimo.abierto or ultimo.motivo is Motivo.INTERRUMPIDO
        return not sin_decidir and ultimo.ganador != jugador


def hubo_batalla(batalla: int | None, motivo: str | None, regalado: bool) -> bool:
    """A tournament that was imported without `battles.log` has lost its battles' ids."""
    jugado = motivo in (Motivo.BATALLA, Motivo.NULA, Motivo.ANULADO)
    return bool(batalla) or jugado or (motivo == Motivo.CORREGIDO and not regalado)


def rondas_para(jugadores: int) -> int:
    """Enough to leave one player unbeaten."""
    return max(1, (jugadores - 1).bit_length())
