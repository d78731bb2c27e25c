"""The limit on paying for battles that are given away, so that a second account earns little."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from batallas.motor.premios import SIN_DISPUTA_PAGADAS
from nucleo.bd import sql

VENTANA = timedelta(hours=24)
SIN_PREMIO = (
    "Sin monedas, XP ni Elo: ya cobraron todas las batallas sin disputa que se pagan entre los "
    "mismos dos entrenadores en 24 horas. Una batalla que se juega hasta el final siempre paga."
)
PRACTICA_SIN_PREMIO = "Sin monedas ni XP: una práctica paga si atacas y la juegas hasta el final."


def anotar(batalla_id: int, entrenadores: Iterable[int]) -> bool:
    """Record an uncontested battle, and say whether it still pays."""
    uno, otro = sorted(entrenadores)
    (cupo,) = sql.fila("SELECT sin_disputa_pagadas FROM batallas_ajustes") or (SIN_DISPUTA_PAGADAS,)
    pagada = cupo is None or cupo > sql.valor(
        "SELECT count(*) FROM batallas_sindisputa"
        " WHERE uno_id = %s AND otro_id = %s AND pagada = %s AND fecha > %s",
        *(uno, otro, True, sql.guardable(datetime.now(UTC) - VENTANA)),
    )
    sql.ejecutar(
        "INSERT INTO batallas_sindisputa (batalla_id, uno_id, otro_id, pagada, fecha)"
        " VALUES (%s, %s, %s, %s, %s)",
        *(batalla_id, uno, otro, pagada, sql.ahora()),
    )
    return bool(pagada)
