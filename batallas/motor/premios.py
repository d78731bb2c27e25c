"""What a finished battle pays."""

from dataclasses import dataclass

from batallas.motor.estado import Desenlace, Estado, Motivo

MONEDAS_AL_GANADOR = 100
MONEDAS_AL_PERDEDOR = 30
MONEDAS_AL_GANADOR_DE_PRACTICA = 50
MONEDAS_AL_PERDEDOR_DE_PRACTICA = 15
XP_BASE = 300
XP_POR_NIVEL_RIVAL = 20
PORCENTAJE_DE_XP_AL_PERDEDOR = 60


@dataclass(frozen=True, slots=True)
class Premio:
    monedas: int = 0
    xp: int = 0  # For each Pokémon that took the field.


def premio(estado: Estado, desenlace: Desenlace, lado: int, *, practica: bool) -> Premio:
    if desenlace.ganador is None:
        return Premio()
    niveles = [pokemon.nivel for pokemon in estado.instantanea.equipos[1 - lado]]
    xp = XP_BASE + XP_POR_NIVEL_RIVAL * sum(niveles) // len(niveles) if estado.hubo_dano else 0
    if desenlace.ganador == lado:
        return Premio(MONEDAS_AL_GANADOR_DE_PRACTICA if practica else MONEDAS_AL_GANADOR, xp)
    xp = xp * PORCENTAJE_DE_XP_AL_PERDEDOR // 100
    if not practica:
        return Premio(MONEDAS_AL_PERDEDOR, xp)
    hasta_el_final = desenlace.motivo is Motivo.VICTORIA
    return Premio(MONEDAS_AL_PERDEDOR_DE_PRACTICA if hasta_el_final else 0, xp)
