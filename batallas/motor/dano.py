"""The damage formula, in exact arithmetic."""

from entrenadores.fichas import FichaDeMovimiento, TablaDeTipos
from entrenadores.reglas import Ejemplar

DANO_MINIMO = 1


def efectividad(tabla: TablaDeTipos, ataca: str, defienden: tuple[str, ...]) -> float:
    """From 0.25 to 4. These are powers of two, which floats hold exactly."""
    factor = 1.0
    if fila := tabla.get(ataca):
        for tipo in defienden:
            factor *= fila.get(tipo, 1.0)
    return factor


def dano_base(nivel: int, poder: int, ataque: int, defensa: int) -> int:
    # One division, last: floats land one short when the exact result is whole.
    return (2 * nivel + 10) * poder * ataque // (250 * defensa) + 2


def dano(
    atacante: Ejemplar,
    defensor: Ejemplar,
    movimiento: FichaDeMovimiento,
    modificador_tipo: float,
    porcentaje: int,
) -> int:
    base = dano_base(atacante.nivel, movimiento.poder, atacante.ataque, defensor.defensa)
    cuartos = int(modificador_tipo * 4)
    medios_de_stab = 3 if movimiento.tipo in atacante.tipos else 2
    return max(DANO_MINIMO, base * cuartos * medios_de_stab * porcentaje // (4 * 2 * 100))
