"""The limit on paying for battles that are given away, so that a second account earns little."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from batallas import sentencias
from batallas.motor.premios import SIN_DISPUTA_PAGADAS

VENTANA = timedelta(hours=24)
SIN_PREMIO = (
    "Sin monedas, XP ni Elo: ya cobraron todas las batallas sin disputa que se pagan entre los "
    "mismos dos entrenadores en 24 horas. Una batalla que se juega hasta el final siempre paga."
)


def anotar(batalla_id: int, entrenadores: Iterable[int]) -> bool:
    """Record an uncontested battle, and say whether it still pays."""
    uno, otro = sorted(entrenadores)
    (cupo,) = sentencias.cupo_sin_disputa() or (SIN_DISPUTA_PAGADAS,)
    desde = datetime.now(UTC) - VENTANA
    pagada = cupo is None or cupo > sentencias.pagadas_sin_disputa(uno, otro, desde)
    sentencias.anotar_sin_disputa(batalla_id, uno, otro, pagada)
    return bool(pagada)
