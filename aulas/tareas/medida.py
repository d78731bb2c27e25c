"""How far each student has come with a task, from what they have done.

A lesson or a maze counts whenever it was finished. The rest counts from the day the task was set.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Min, QuerySet
from django.utils import timezone

from aulas.models import Tarea
from batallas import balance
from batallas.models import PRACTICA, Participacion
from entrenadores import hechos
from entrenadores.models import Hecho, Logro
from laberintos.partidas import JUEGO as LABERINTOS

Clase = Tarea.Clase


class Medida(NamedTuple):
    avance: int = 0
    cumplida: datetime | None = None  # When `avance` reached the task's `meta`.
    logrados: Collection[str] = ()  # The lessons or the problems that count.


def medir(tarea: Tarea, ids: Collection[int], hasta: datetime | None = None) -> dict[int, Medida]:
    """By trainer. Whoever has not begun is left out. `hasta` bounds a task of several steps."""
    desde = hechos.principio_de(timezone.localdate(tarea.puesta))
    logrados = Hecho.objects.filter(entrenador__in=ids, valor__gt=0)
    logrados = logrados.filter(fecha__lt=hasta) if hasta else logrados
    match tarea.clase:
        case Clase.LECCIONES:
            suyos = logrados.filter(clase=Hecho.Clase.LECCION, clave__in=tarea.objetivos)
        case Clase.PROBLEMAS:
            suyos = logrados.filter(clase=Hecho.Clase.PROBLEMA, fecha__gte=desde)
            suyos = suyos.filter(tema__in=tarea.objetivos) if tarea.objetivos else suyos
        case Clase.PRACTICA:
            return _victorias(tarea, ids, desde)
        case Clase.RUTA:
            return _etapas(tarea, logrados.filter(clase=Hecho.Clase.RUTA, fecha__gte=desde))
        case Clase.LABERINTO:
            suyos = logrados.filter(clase=Hecho.Clase.LABERINTO, clave__in=tarea.objetivos)
            return _escapes_sin_fecha(tarea, ids) | _distintos(tarea, suyos)
        case _:
            suyos = logrados.filter(clase=Hecho.Clase.ENTREGA, clave=tarea.clave)
    return _distintos(tarea, suyos)


def _distintos(tarea: Tarea, suyos: QuerySet[Hecho]) -> dict[int, Medida]:
    fechas: dict[int, dict[str, datetime]] = defaultdict(dict)
    for id, clave, fecha in suyos.values_list("entrenador", "clave").annotate(Min("fecha")):
        fechas[id][clave] = fecha
    return {
        id: Medida(tarea.meta, sorted(suyas.values())[tarea.meta - 1], suyas)
        if len(suyas) >= tarea.meta
        else Medida(len(suyas), None, suyas)
        for id, suyas in fechas.items()
    }


def _etapas(tarea: Tarea, suyos: QuerySet[Hecho]) -> dict[int, Medida]:
    medidas: dict[int, Medida] = {}
    for id, etapas, fecha in suyos.order_by("fecha").values_list("entrenador", "valor", "fecha"):
        if (avance := min(etapas, tarea.meta)) > medidas.get(id, Medida()).avance:
            medidas[id] = Medida(avance, fecha if avance == tarea.meta else None)
    return medidas


def _victorias(tarea: Tarea, ids: Collection[int], desde: datetime) -> dict[int, Medida]:
    ganadas = Participacion.objects.filter(
        balance.GANADA,
        entrenador__in=ids,
        fecha__gte=desde,
        batalla__proposito=PRACTICA,
        batalla__bot__in=tarea.objetivos,
        batalla__variante=tarea.variante,
    )
    primeras = ganadas.values_list("entrenador").annotate(Min("fecha"))
    return {id: Medida(1, fecha) for id, fecha in primeras}


def _escapes_sin_fecha(tarea: Tarea, ids: Collection[int]) -> dict[int, Medida]:
    """An account that came in a `trainers.dat` brings its first wins, and no `Hecho`."""
    logros = Logro.objects.filter(entrenador__in=ids, juego=LABERINTOS, clave__in=tarea.objetivos)
    return dict.fromkeys(logros.values_list("entrenador", flat=True), Medida(1, tarea.puesta))
