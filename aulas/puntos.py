"""Elo, wins and losses in every variant."""

from dataclasses import dataclass

from django.db.models import QuerySet

from aulas.models import Grupo
from batallas.models import Puntuacion
from entrenadores.models import Entrenador
from entrenadores.reglas import ELO_INICIAL


@dataclass(frozen=True)
class Puntos:
    elo: int = ELO_INICIAL
    victorias: int = 0
    derrotas: int = 0


def cuentas_de(grupo: Grupo | None) -> QuerySet[Entrenador]:
    return Entrenador.objects.filter(alumno__grupo=grupo) if grupo else Entrenador.objects.all()


def de(cuentas: QuerySet[Entrenador]) -> dict[int, dict[str, Puntos]]:
    """By trainer, and by each variant that they have played."""
    puntos: dict[int, dict[str, Puntos]] = {id: {} for id in cuentas.values_list("pk", flat=True)}
    for fila in Puntuacion.objects.filter(entrenador__in=cuentas):
        suyos = puntos.setdefault(fila.entrenador_id, {})
        suyos[fila.variante] = Puntos(fila.elo, fila.victorias, fila.derrotas)
    return puntos
