"""What a running tournament must do next. Any node may ask, and gets the same answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

from torneos.reglas import continuo, eliminatoria, suizo
from torneos.reglas.cuadro import (
    MINIMO_DE_JUGADORES,
    Cruce,
    Cuadro,
    Estado,
    Fase,
    Jugador,
    Pareja,
    Plaza,
    Sistema,
)

SEGUNDOS_PARA_LLEGAR = 45
FALTAS_PARA_RETIRAR = 2
# A `fin` has been sent several times by then, so a client that is slow to say so is not held.
SEGUNDOS_PARA_RECIBIR_EL_FIN = 10
MAXIMO_DE_CRUCES = 10_000


class Disponibilidad(Enum):
    LISTO = "listo"
    RECIBIENDO = "recibiendo"  # The end of their last battle is on its way.
    OCUPADO = "ocupado"  # In a battle.
    SIN_EQUIPO = "sin_equipo"
    FUERA = "fuera"
    CORTADO = "cortado"  # Their node died, and they have not come back.
    BAJA = "baja"  # The account is deactivated or deleted.

    @property
    def presente(self) -> bool:
        return self in (Disponibilidad.LISTO, Disponibilidad.RECIBIENDO)

    @property
    def conectado(self) -> bool:
        return self not in (Disponibilidad.FUERA, Disponibilidad.CORTADO, Disponibilidad.BAJA)


@dataclass(frozen=True, slots=True)
class Momento:
    ahora: datetime
    # The end of the last pause, or of the server's last fault. No absence counts before it.
    sin_tropiezos_desde: datetime
    disponibles: Mapping[int, Disponibilidad]

    def limite(self, cruce: Cruce) -> datetime:
        return max(cruce.desde, self.sin_tropiezos_desde) + timedelta(seconds=SEGUNDOS_PARA_LLEGAR)


@dataclass(frozen=True, slots=True)
class Retirar:
    jugador: int
    plaza: Plaza


@dataclass(frozen=True, slots=True)
class Empezar:
    cruce: Cruce


@dataclass(frozen=True, slots=True)
class Ausencia:
    cruce: Cruce
    presente: int | None  # Who wins by it, if anyone.


@dataclass(frozen=True, slots=True)
class Emparejar:
    ronda: int
    parejas: list[Pareja]


@dataclass(frozen=True, slots=True)
class Terminar:
    pass


Paso = Retirar | Empezar | Ausencia | Emparejar | Terminar


def decidir(cuadro: Cuadro, momento: Momento) -> list[Paso]:
    """Take these steps, or the first few, and ask again until there are none."""
    if cuadro.estado.cerrado:
        return []
    if retiros := list(_retiros(cuadro, momento)):
        return retiros
    if cuadro.estado is Estado.INSCRIPCION:
        return []
    if not cuadro.activos and all(c.fase is Fase.PENDIENTE for c in cuadro.abiertos):
        return [Terminar()]
    if cuadro.estado is Estado.PAUSADO:
        return []
    pendientes = (c for c in cuadro.abiertos if c.fase is Fase.PENDIENTE)
    if pasos := [paso for c in pendientes if (paso := _atender(cuadro, c, momento))]:
        return pasos
    siguiente = _continuar if cuadro.sistema is Sistema.CONTINUO else _otra_ronda
    return [paso] if (paso := siguiente(cuadro, momento)) else []


def proxima_ronda(cuadro: Cuadro) -> datetime | None:
    """When the break that is running ends. None during a round, and after the last."""
    if cuadro.sistema is Sistema.CONTINUO or cuadro.abiertos or not cuadro.cruces:
        return None
    if _no_hay_mas_rondas(cuadro):
        return None
    return max(cruce.desde for cruce in cuadro.ultima_ronda) + timedelta(seconds=cuadro.pausa)


def _retiros(cuadro: Cuadro, momento: Momento) -> Iterator[Paso]:
    for id in cuadro.activos:
        if momento.disponibles[id] is Disponibilidad.BAJA:
            yield Retirar(id, Plaza.RETIRADO)
        elif _falta_demasiado(cuadro, cuadro.jugadores[id]) and not cuadro.eliminado(id):
            yield Retirar(id, Plaza.AUSENTE)


def _falta_demasiado(cuadro: Cuadro, jugador: Jugador) -> bool:
    faltas = [
        cruce.falto(jugador.id)
        for cruce in cuadro.cruces_de[jugador.id]
        if cruce.otro is not None and not cruce.abierto and cruce.numero > jugador.volvio_en
    ]
    return sum(faltas[-FALTAS_PARA_RETIRAR:]) == FALTAS_PARA_RETIRAR


def _atender(cuadro: Cuadro, cruce: Cruce, momento: Momento) -> Paso | None:
    """Nobody waits for a player who has left the tournament."""
    siguen = [id for id in cruce.jugadores if cuadro.jugadores[id].plaza is Plaza.ACTIVO]
    presentes = [id for id in siguen if momento.disponibles[id].presente]
    if len(presentes) == 2:
        listos = all(momento.disponibles[id] is Disponibilidad.LISTO for id in presentes)
        esperado = momento.ahora - max(cruce.desde, momento.sin_tropiezos_desde)
        if listos or esperado.total_seconds() >= SEGUNDOS_PARA_RECIBIR_EL_FIN:
            return Empezar(cruce)
    elif presentes == siguen or momento.ahora >= momento.limite(cruce):
        return Ausencia(cruce, presentes[0] if presentes else None)
    return None


def _otra_ronda(cuadro: Cuadro, momento: Momento) -> Paso | None:
    if cuadro.abiertos:
        return None
    if _no_hay_mas_rondas(cuadro):
        return Terminar()
    if (cuando := proxima_ronda(cuadro)) and momento.ahora < cuando:
        return None
    sistema = suizo if cuadro.sistema is Sistema.SUIZO else eliminatoria
    return Emparejar(cuadro.ronda + 1, sistema.emparejar(cuadro))


def _no_hay_mas_rondas(cuadro: Cuadro) -> bool:
    if cuadro.sistema is Sistema.ELIMINATORIA:
        return len(eliminatoria.siguen(cuadro)) < MINIMO_DE_JUGADORES
    return cuadro.ronda == cuadro.rondas or len(cuadro.activos) < MINIMO_DE_JUGADORES


def _continuar(cuadro: Cuadro, momento: Momento) -> Paso | None:
    """Battles that are running when the time ends are played out, and count."""
    caben = MAXIMO_DE_CRUCES - len(cuadro.cruces)
    if caben <= 0 or cuadro.hasta is None or momento.ahora >= cuadro.hasta:
        return None if cuadro.abiertos else Terminar()
    emparejados = {id for cruce in cuadro.abiertos for id in cruce.jugadores}
    libres = [id for id in cuadro.activos if id not in emparejados]
    libres = [id for id in libres if momento.disponibles[id].presente]
    parejas = continuo.emparejar(cuadro, libres, momento.ahora)[:caben]
    return Emparejar(1, parejas) if parejas else None
