"""What a finished battle pays."""

from dataclasses import dataclass

from batallas.motor.estado import Desenlace, Motivo, Posicion

MONEDAS_AL_GANADOR = 100
MONEDAS_AL_PERDEDOR = 30
MONEDAS_AL_GANADOR_DE_PRACTICA = 50
MONEDAS_AL_PERDEDOR_DE_PRACTICA = 15
XP_BASE = 300
XP_POR_NIVEL_RIVAL = 20
PORCENTAJE_DE_XP_AL_PERDEDOR = 60
DEBILITADOS_PARA_IRSE = 2
SIN_DISPUTA_PAGADAS = 3  # For two trainers in 24 hours, unless an admin changes it.


@dataclass(frozen=True, slots=True)
class Premio:
    monedas: int = 0
    xp: int = 0  # For each Pokémon that took the field.


def sin_disputa(motivo: Motivo, debilitados: int, ataco: bool) -> bool:
    """Whether the loser gave the battle away. The last two arguments describe the loser."""
    se_fue = motivo in (Motivo.RENDICION, Motivo.ABANDONO)
    return not ataco or (se_fue and debilitados < DEBILITADOS_PARA_IRSE)


def premio(
    estado: Posicion, desenlace: Desenlace, lado: int, *, practica: bool, ataco: bool = True
) -> Premio:
    """`ataco` is whether this side ever chose an attack."""
    se_fue = desenlace.ganador != lado and desenlace.motivo is not Motivo.VICTORIA
    if desenlace.ganador is None or (practica and (se_fue or not ataco)):
        return Premio()
    xp = _experiencia(estado, lado)
    if desenlace.ganador == lado:
        return Premio(MONEDAS_AL_GANADOR_DE_PRACTICA if practica else MONEDAS_AL_GANADOR, xp)
    xp = xp * PORCENTAJE_DE_XP_AL_PERDEDOR // 100
    return Premio(MONEDAS_AL_PERDEDOR_DE_PRACTICA if practica else MONEDAS_AL_PERDEDOR, xp)


def _experiencia(estado: Posicion, lado: int) -> int:
    """The winner's share. It follows the rival's real levels, and lent Pokémon gain none."""
    instantanea = estado.instantanea
    if instantanea.prestados or not estado.hubo_dano:
        return 0
    niveles = [pokemon.nivel for pokemon in instantanea.equipos[1 - lado]]
    if instantanea.niveles:
        niveles = list(instantanea.niveles[1 - lado])
    return XP_BASE + XP_POR_NIVEL_RIVAL * sum(niveles) // len(niveles)
