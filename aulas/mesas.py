"""Which of a tournament's tables are holding its round up, and why."""

from typing import NamedTuple

from batallas.motor import limite, registro
from batallas.partida.mandos import Marcha
from torneos import sondeo
from torneos.presentacion import Retrato
from torneos.reglas.presencia import Disponibilidad

_NO_EMPIEZA = {
    Disponibilidad.OCUPADO: "está en otra batalla",
    Disponibilidad.SIN_EQUIPO: "no tiene tres Pokémon",
}


class Mesa(NamedTuple):
    cruce: int
    jugadores: list[str]
    turno: int  # 0 until its battle starts.
    queda: str  # Of its limit, as m:ss. Empty with none.
    retrasos: list[tuple[str, str]]  # Who, and what they are doing.


def abiertas(retrato: Retrato) -> list[Mesa]:
    """Those where someone is holding things up first, and then the least advanced."""
    cuadro, mesas = retrato.cuadro, []
    disponibles = sondeo.disponibles(retrato.torneo) if cuadro.abiertos else {}
    for cruce in cuadro.abiertos:
        marcha = retrato.batallas().get(cruce.batalla or 0)
        nombres = [cuadro.jugadores[id].usuario for id in cruce.jugadores]
        retrasos = [
            (nombres[lado], retraso)
            for lado, id in enumerate(cruce.jugadores)
            if (retraso := _retraso(disponibles[id], marcha, lado, cuadro.limite))
        ]
        turno = registro.turnos_resueltos(marcha.jugadas) + 1 if marcha else 0
        segundos = int(marcha.segundos) if marcha and marcha.segundos is not None else None
        queda = "" if segundos is None else f"{segundos // 60}:{segundos % 60:02}"
        mesas.append(Mesa(cruce.numero, nombres, turno, queda, retrasos))
    return sorted(mesas, key=lambda mesa: (not mesa.retrasos, mesa.turno))


def _retraso(suya: Disponibilidad, marcha: Marcha | None, lado: int, total: int) -> str:
    if not suya.conectado:
        return "no tiene conexión"
    if marcha is None:
        return _NO_EMPIEZA.get(suya, "")
    if turnos := limite.plantones(marcha.jugadas, lado):
        return f"lleva {turnos} turno{'s' * (turnos > 1)} sin elegir"
    cuarto = total * limite.PARTE_DEL_BANCO / 4
    if marcha.bancos and marcha.bancos[1 - lado] - marcha.bancos[lado] >= cuarto:
        return "tarda mucho más que su rival"
    return ""
