"""What a running tournament must do next. Any node may ask, and gets the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from torneos.reglas import continuo, eliminatoria, presencia, suizo
from torneos.reglas.cuadro import (
    MAXIMO_DE_CRUCES,
    MINIMO_DE_JUGADORES,
    Cruce,
    Cuadro,
    Estado,
    Fase,
    Jugador,
    Pareja,
    Pausa,
    Plaza,
    Sistema,
)
from torneos.reglas.presencia import Disponibilidad, Momento

SEGUNDOS_PARA_LLEGAR = 45
FALTAS_PARA_RETIRAR = 2
# A `fin` has been sent several times by then, so a client that is slow to say so is not held.
SEGUNDOS_PARA_RECIBIR_EL_FIN = 10
SEGUNDOS_PARA_VER_EL_RESULTADO = 5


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


@dataclass(frozen=True, slots=True)
class Pausar:
    por: Pausa


@dataclass(frozen=True, slots=True)
class Reanudar:
    pass


@dataclass(frozen=True, slots=True)
class Aguardar:
    """Tell the battles to wait for whoever is away, or to stop waiting."""

    si: bool


@dataclass(frozen=True, slots=True)
class Contar:
    """A player who was excused is back, and counts towards a pause again."""

    jugador: int


Paso = Retirar | Empezar | Ausencia | Emparejar | Terminar | Pausar | Reanudar | Aguardar | Contar


def decidir(cuadro: Cuadro, momento: Momento) -> list[Paso]:
    """Take these steps, or the first few, and ask again until there are none."""
    if cuadro.estado.cerrado:
        return []
    if acabado(cuadro, momento.ahora):
        return [Terminar()]
    if retiros := list(_retiros(cuadro, momento)):
        return retiros
    if cuadro.estado is Estado.INSCRIPCION:
        return []
    if pausas := _pausas(cuadro, momento):
        return pausas
    if cuadro.estado is Estado.PAUSADO:
        return []
    pendientes = (c for c in cuadro.abiertos if c.fase is Fase.PENDIENTE)
    if pasos := [paso for c in pendientes if (paso := _atender(cuadro, c, momento))]:
        return pasos
    siguiente = _continuar if cuadro.sistema is Sistema.CONTINUO else _otra_ronda
    return [paso] if not cuadro.parar and (paso := siguiente(cuadro, momento)) else []


def acabado(cuadro: Cuadro, ahora: datetime) -> bool:
    """Nothing is left to play. Battles that are running when the time ends are played out."""
    if cuadro.estado is Estado.INSCRIPCION:
        return False
    if not cuadro.activos and all(c.fase is Fase.PENDIENTE for c in cuadro.abiertos):
        return True
    if cuadro.abiertos:
        return False
    # A Swiss that is paused with one player left may yet get more.
    espera = cuadro.sistema is Sistema.SUIZO and cuadro.estado is Estado.PAUSADO
    if espera or cuadro.sistema is Sistema.CONTINUO:
        return not cuadro.empareja_mas(ahora)
    return _no_hay_mas_rondas(cuadro)


def ocupados_que_hacen_falta(cuadro: Cuadro, momento: Momento) -> list[int]:
    """The accounts of those in another battle who would otherwise be starting one here."""
    if cuadro.estado is not Estado.EN_CURSO:
        return []
    llamados = {id for c in cuadro.abiertos if c.fase is Fase.PENDIENTE for id in c.jugadores}
    if cuadro.sistema is Sistema.CONTINUO and cuadro.empareja_mas(momento.ahora):
        llamados |= {*cuadro.activos} - {id for c in cuadro.abiertos for id in c.jugadores}
    ocupados = (id for id in cuadro.activos if momento.disponibles[id] is Disponibilidad.OCUPADO)
    return [cuadro.jugadores[id].entrenador_id or 0 for id in ocupados if id in llamados]


def en_antesala(cuadro: Cuadro, cruce: Cruce, ahora: datetime) -> bool:
    """In `continuo`, whether its players are still looking at their last result."""
    segundos = min(cuadro.pausa, SEGUNDOS_PARA_VER_EL_RESULTADO)
    return (
        cuadro.sistema is Sistema.CONTINUO
        and ahora < cruce.desde + timedelta(seconds=segundos)
        and any(len(cuadro.cruces_de[id]) > 1 for id in cruce.jugadores)
    )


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


def _pausas(cuadro: Cuadro, momento: Momento) -> list[Paso]:
    excusados = (jugador.id for jugador in cuadro.jugadores.values() if jugador.excusado)
    if de_vuelta := [id for id in excusados if momento.disponibles[id].conectado]:
        return [Contar(id) for id in de_vuelta]
    if cuadro.estado is Estado.PAUSADO:
        sola = cuadro.pausado_por is Pausa.AUSENCIAS
        return [Reanudar()] if sola and presencia.volvieron(cuadro, momento) else []
    if cuadro.parar and not cuadro.abiertos:
        return [Pausar(Pausa.RONDA)]
    if presencia.se_fueron(cuadro, momento):
        return [Pausar(Pausa.AUSENCIAS)]
    se_van = presencia.se_van(cuadro, momento)
    return [] if se_van is cuadro.aguarda else [Aguardar(se_van)]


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
    esperado = (momento.ahora - max(cruce.desde, momento.sin_tropiezos_desde)).total_seconds()
    if len(presentes) == 2:
        listos = all(momento.disponibles[id] is Disponibilidad.LISTO for id in presentes)
        if listos or esperado >= SEGUNDOS_PARA_RECIBIR_EL_FIN:
            return None if en_antesala(cuadro, cruce, momento.ahora) else Empezar(cruce)
    elif presentes == siguen or esperado >= SEGUNDOS_PARA_LLEGAR:
        return Ausencia(cruce, presentes[0] if presentes else None)
    return None


def _otra_ronda(cuadro: Cuadro, momento: Momento) -> Paso | None:
    if cuadro.abiertos:
        return None
    if (cuando := proxima_ronda(cuadro)) and momento.ahora < cuando:
        return None
    sistema = suizo if cuadro.sistema is Sistema.SUIZO else eliminatoria
    return Emparejar(cuadro.ronda + 1, sistema.emparejar(cuadro))


def _no_hay_mas_rondas(cuadro: Cuadro) -> bool:
    if cuadro.sistema is Sistema.ELIMINATORIA:
        return len(eliminatoria.siguen(cuadro)) < MINIMO_DE_JUGADORES
    return cuadro.ronda == cuadro.rondas or len(cuadro.activos) < MINIMO_DE_JUGADORES


def _continuar(cuadro: Cuadro, momento: Momento) -> Paso | None:
    if not cuadro.empareja_mas(momento.ahora):
        return None
    emparejados = {id for cruce in cuadro.abiertos for id in cruce.jugadores}
    libres = [id for id in cuadro.activos if id not in emparejados]
    libres = [id for id in libres if momento.disponibles[id].presente]
    parejas = continuo.emparejar(cuadro, libres, momento.ahora)[
        : MAXIMO_DE_CRUCES - len(cuadro.cruces)
    ]
    return Emparejar(1, parejas) if parejas else None
