"""Elo, wins and losses in every variant."""

from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from aulas.models import Grupo
from batallas.models import Puntuacion
from entrenadores.models import Entrenador
from entrenadores.reglas import ELO_INICIAL


@dataclass(frozen=True)
class Puntos:
    elo: int = ELO_INICIAL
    victorias: int = 0
    derrotas: int = 0

    @property
    def batallas(self) -> int:
        return self.victorias + self.derrotas


def cuentas_de(grupo: Grupo | None) -> QuerySet[Entrenador]:
    return Entrenador.objects.filter(alumno__grupo=grupo) if grupo else Entrenador.objects.all()


def de(cuentas: QuerySet[Entrenador]) -> dict[int, dict[str, Puntos]]:
    """By trainer, and by each variant that they have played."""
    puntos: dict[int, dict[str, Puntos]] = {id: {} for id in cuentas.values_list("pk", flat=True)}
    for fila in Puntuacion.objects.filter(entrenador__in=cuentas):
        suyos = puntos.setdefault(fila.entrenador_id, {})
        suyos[fila.variante] = Puntos(fila.elo, fila.victorias, fila.derrotas)
    return puntos


def descontar(entrenador_id: int, variante: str, elo: int, *, gano: bool) -> None:
    """Take back one battle: its change of Elo, and its win or its loss."""
    cuenta = "victorias" if gano else "derrotas"
    cambios = {"elo": F("elo") - elo, cuenta: Greatest(F(cuenta) - 1, 0)}
    Puntuacion.objects.filter(entrenador_id=entrenador_id, variante=variante).update(**cambios)


def reiniciar(cuentas: QuerySet[Entrenador]) -> None:
    Puntuacion.objects.filter(entrenador__in=cuentas).delete()
