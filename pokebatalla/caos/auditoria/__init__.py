"""The audit. It imports none of the game: it reads the tables and files, and has its own rules."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pokebatalla.caos.auditoria import (
    archivos,
    bienes,
    resultados,
    sesiones,
    torneos,
    trabajos,
    turnos,
)
from pokebatalla.caos.auditoria.base import Base, leer_trabajos
from pokebatalla.caos.auditoria.evidencia import Evidencia

COMPROBACIONES: dict[str, Callable[[Evidencia], Iterator[str]]] = {
    "Cada moneda tiene su apunte, y cada apunte su causa": bienes.monedas,
    "Cada Pokémon y cada sobre tienen un dueño": bienes.duenos,
    "La experiencia es la ganada": bienes.experiencia,
    "Cada respuesta recibida está en la base": turnos.respuestas,
    "Cada turno recibido está en la base": turnos.recibidos,
    "Ningún turno se mostró de dos maneras": turnos.coherentes,
    "Cada batalla se liquidó una vez": resultados.liquidadas,
    "Cada batalla se repite igual": resultados.repetibles,
    "El Elo suma cero": resultados.elo,
    "Cada ronda de un torneo se emparejó una vez": torneos.emparejados,
    "Cada clasificación sale de sus batallas": torneos.clasificados,
    "Los archivos coinciden con la base": lambda e: archivos.comparar(e.carpeta, e.base),
    "Cada trabajo se hizo una vez": trabajos.hechos_una_vez,
    "Nadie perdió un turno ni una batalla por un fallo": sesiones.sin_castigos,
    "Cada jugador recibió cada fin": sesiones.finales,
    "No hubo errores ni atascos": sesiones.sin_errores,
}


def auditar(evidencia: Evidencia) -> dict[str, list[str]]:
    """The findings of each check."""
    return {que: list(comprobar(evidencia)) for que, comprobar in COMPROBACIONES.items()}


def trabajos_terminados(carpeta: Path, url: str) -> bool:
    return all(fila["status"] not in ("READY", "RUNNING") for fila in leer_trabajos(carpeta, url))


def archivos_al_dia(carpeta: Path, url: str) -> bool:
    return not any(archivos.comparar(carpeta, Base.leer(carpeta, url)))
