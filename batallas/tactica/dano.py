"""The specification's damage and speed, with stages, statuses and immunities."""

from batallas.motor.dano import DANO_MINIMO, dano_base, efectividad
from entrenadores.fichas import FichaDeMovimiento, TablaDeTipos
from entrenadores.reglas import Ejemplar


def con_etapa(valor: int, etapa: int) -> int:
    if etapa >= 0:
        return valor * (2 + etapa) // 2
    return max(1, valor * 2 // (2 - etapa))


def velocidad(pokemon: Ejemplar, etapa: int, condicion: str | None) -> int:
    valor = con_etapa(pokemon.velocidad, etapa)
    return valor // 2 if condicion == "paralisis" else valor


def factor_de_tipo(tabla: TablaDeTipos, movimiento: FichaDeMovimiento, defensor: Ejemplar) -> float:
    """A support move ignores the chart, except that, as in the games, ground stops electricity."""
    factor = efectividad(tabla, movimiento.tipo, defensor.tipos)
    if movimiento.poder:
        return factor
    return 0.0 if not factor and movimiento.tipo == "electrico" and al_rival(movimiento) else 1.0


def al_rival(movimiento: FichaDeMovimiento) -> bool:
    """Whether it has to reach the rival, and so can miss or be blocked."""
    return movimiento.poder > 0 or any(efecto.al_rival for efecto in movimiento.efectos)


def dano(
    atacante: Ejemplar,
    defensor: Ejemplar,
    movimiento: FichaDeMovimiento,
    modificador_tipo: float,
    porcentaje: int,
    etapa_de_ataque: int = 0,
    etapa_de_defensa: int = 0,
    quemado: bool = False,
) -> int:
    if not (movimiento.poder and modificador_tipo):
        return 0
    ataque = con_etapa(atacante.ataque, etapa_de_ataque)
    defensa = con_etapa(defensor.defensa, etapa_de_defensa)
    base = dano_base(atacante.nivel, movimiento.poder, ataque, defensa)
    cuartos = int(modificador_tipo * 4)
    medios_de_stab = 3 if movimiento.tipo in atacante.tipos else 2
    divisor = 4 * 2 * 100 * (2 if quemado else 1)
    return max(DANO_MINIMO, base * cuartos * medios_de_stab * porcentaje // divisor)
