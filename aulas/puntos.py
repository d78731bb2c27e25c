"""Elo, wins and losses in every variant. The classic one's are on the account itself."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from aulas.models import Grupo
from batallas.models import Puntuacion
from batallas.variantes import CLASICA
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
    """By trainer and variant: the classic one, and each other one that they have played."""
    puntos: dict[int, dict[str, Puntos]] = defaultdict(dict)
    for id, *cifras in cuentas.values_list("pk", "elo", "victorias", "derrotas"):
        puntos[id][CLASICA.nombre] = Puntos(*cifras)
    for fila in Puntuacion.objects.filter(entrenador__in=cuentas):
        puntos[fila.entrenador_id][fila.variante] = Puntos(fila.elo, fila.victorias, fila.derrotas)
    return puntos


def descontar(entrenador_id: int, variante: str, elo: int, *, gano: bool) -> None:
    """Take back one battle: its change of Elo, and its win or its loss."""
    cuenta = "victorias" if gano else "derrotas"
    cambios = {"elo": F("elo") - elo, cuenta: Greatest(F(cuenta) - 1, 0)}
    if variante == CLASICA.nombre:
        Entrenador.objects.filter(pk=entrenador_id).update(**cambios)
    else:
        Puntuacion.objects.filter(entrenador_id=entrenador_id, variante=variante).update(**cambios)


def reiniciar(cuentas: QuerySet[Entrenador]) -> None:
    de_cero = {"elo": ELO_INICIAL, "victorias": 0, "derrotas": 0}
    cuentas.exclude(**de_cero).update(**de_cero)
    Puntuacion.objects.filter(entrenador__in=cuentas).delete()
