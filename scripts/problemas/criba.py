"""A guess at a position's one answer, from a few quick play-outs. It proves nothing."""

from academia.problemas.prueba import HORIZONTE, cifra, legales, por_instinto
from batallas.motor.estado import LADOS, Accion, Fase
from batallas.tactica.azar import Azar, Dados
from batallas.tactica.estado import Estado
from batallas.tactica.turno import resolver_turno

# No side effect comes up. Only the solver misses, and only with the worst moves.
_A_FAVOR = Azar(0, (Dados(100, 65, 99, 11), Dados(85, 0, 99, 11)))
_EN_CONTRA = Azar(1, (Dados(85, 85, 99, 11), Dados(100, 0, 99, 11)))


def candidata(estado: Estado, vale_la_mayor: bool) -> Accion | None:
    acciones, replicas = (por_instinto(estado, lado)[:-1] for lado in LADOS)  # All but passing.
    mayor = max(acciones, key=lambda accion: cifra(estado, 0, accion))
    hallada = None
    for accion in sorted(acciones, key=lambda accion: accion is not mayor):
        if all(gana(estado, accion, replica) for replica in replicas):
            if hallada or (accion is mayor and not vale_la_mayor):
                return None
            hallada = accion
    if hallada and all(gana(estado, hallada, replica, _EN_CONTRA) for replica in replicas):
        return hallada
    return None


def gana(
    estado: Estado, accion: Accion, replica: Accion, azar: Azar = _A_FAVOR, turnos: int = HORIZONTE
) -> bool:
    """Whether the solver wins if both go on by instinct."""
    turnos -= estado.fase is Fase.ACCION
    estado, _ = resolver_turno(estado, (accion, replica), azar)
    if estado.desenlace or not turnos:
        return estado.desenlace is not None and estado.desenlace.ganador == 0
    replica = por_instinto(estado, 1)[0]
    if estado.fase is Fase.RELEVO:
        return any(gana(estado, relevo, replica, azar, turnos) for relevo in legales(estado, 0))
    if gana(estado, por_instinto(estado, 0)[0], replica, azar, turnos):
        return True
    return any(gana(estado, aguante, replica, azar, turnos) for aguante in _aguantes(estado))


def _aguantes(estado: Estado) -> list[Accion]:
    """The solver's heals and protections."""
    movimientos = estado.activo(0).movimientos
    return [
        accion
        for accion in legales(estado, 0)
        if accion.movimiento is not None
        and any(e.clase in ("curar", "proteger") for e in movimientos[accion.movimiento].efectos)
    ]
