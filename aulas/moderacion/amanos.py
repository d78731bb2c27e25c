"""Pairs who may be giving each other battles."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from aulas.models import Alumno, Grupo
from batallas.models import LIBRE, Batalla, Participacion
from entrenadores.models import Entrenador

DIAS_VIGILADOS = 14
SIN_DISPUTA_SOSPECHOSAS = 3
REPETIDAS_SOSPECHOSAS = 10
_PAREJAS_MOSTRADAS = 20


class Pareja(NamedTuple):
    alumno: Entrenador
    rival: Entrenador
    batallas: int
    sin_disputa: int


def sospechosas(grupo: Grupo) -> list[Pareja]:
    """Tournaments choose the rivals themselves, so their battles do not count here."""
    lados = Participacion.objects.filter(
        entrenador__alumno__grupo=grupo,
        fecha__gt=timezone.now() - timedelta(days=DIAS_VIGILADOS),
        batalla__proposito=LIBRE,
        batalla__resultado__anulada=False,
    ).annotate(rival=F("batalla__participaciones__entrenador"))
    # Two students of the group would come twice, once from each side.
    una_vez = Q(rival__gt=F("entrenador")) | ~Q(rival__in=grupo.alumnos.values("pk"))
    filas = list(
        lados.filter(una_vez)
        .values_list("entrenador", "rival")
        .annotate(todas=Count("pk"), regaladas=Count("batalla__sin_disputa"))
        .filter(Q(todas__gte=REPETIDAS_SOSPECHOSAS) | Q(regaladas__gte=SIN_DISPUTA_SOSPECHOSAS))
        .order_by("-regaladas", "-todas", "entrenador", "rival")[:_PAREJAS_MOSTRADAS]
    )
    cuentas = Entrenador.objects.in_bulk({id for fila in filas for id in fila[:2]})
    return [Pareja(cuentas[uno], cuentas[otro], *cifras) for uno, otro, *cifras in filas]


def batallas_de(alumno: Alumno, rival_id: int | None = None) -> QuerySet[Batalla]:
    """Their settled battles against people, newest first."""
    suyas = Batalla.objects.filter(participaciones__entrenador_id=alumno.pk, bot="")
    if rival_id is not None:
        suyas = suyas.filter(participaciones__entrenador_id=rival_id)
    return suyas.select_related("resultado", "sin_disputa").order_by("-pk")
