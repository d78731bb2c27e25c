"""Where each student stands with each task: for them, for the teacher's table and for the sheet."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from aulas.models import Alumno, Tarea
from aulas.tareas import cumplimiento, metas
from aulas.tareas.medida import Medida, medir
from aulas.tareas.metas import Metas
from nucleo.mensajes.tareas import DatosDeTarea, EstadoDeTarea

HECHAS: tuple[EstadoDeTarea, ...] = ("hecha", "tarde")
# These have one step, so one that is not ticked is at 0.
_DE_UN_PASO = (Tarea.Clase.PRACTICA, Tarea.Clase.LABERINTO, Tarea.Clase.BOT)


class Casilla(NamedTuple):
    estado: EstadoDeTarea
    avance: int
    cumplida: datetime | None = None
    logrados: Collection[str] = ()


def casillas(
    tareas: Sequence[Tarea], alumnos: Sequence[Alumno], cierre: datetime | None = None
) -> dict[tuple[int, int], Casilla]:
    """By task and trainer. There is none where a student neither did a task nor owes it.

    With a season's `cierre`, all is as it stood then, but for their group's tasks done since.
    """
    fechas = cumplimiento.cumplidas(tareas, [alumno.pk for alumno in alumnos])
    ahora, catalogo, todas = cierre or timezone.now(), Metas(), {}
    for tarea in tareas:
        faltan = []
        for alumno in alumnos:
            if fecha := fechas.get((tarea.pk, alumno.pk)):
                if cierre and fecha > cierre and alumno.grupo_id != tarea.grupo_id:
                    continue
                # Work that was done before the task was set is never late.
                tarde = fecha > max(tarea.vence, tarea.puesta)
                todas[tarea.pk, alumno.pk] = Casilla(
                    "tarde" if tarde else "hecha", tarea.meta, fecha
                )
            elif _la_debe(tarea, alumno) and catalogo.posible(tarea):
                faltan.append(alumno.pk)
        por_pasos = faltan and tarea.clase not in _DE_UN_PASO
        medidas = medir(tarea, faltan, cierre) if por_pasos else {}
        estado: EstadoDeTarea = "vencida" if ahora > tarea.vence else "pendiente"
        for id in faltan:
            medida = medidas.get(id, Medida())
            todas[tarea.pk, id] = Casilla(estado, medida.avance, None, medida.logrados)
    return todas


def del_alumno(entrenador_id: int, desde: datetime | None = None) -> list[DatosDeTarea]:
    """Those still in time, soonest first. Then the overdue and the done, latest first."""
    if not (alumno := Alumno.objects.filter(pk=entrenador_id, grupo__isnull=False).first()):
        return []
    del_grupo = Tarea.objects.filter(grupo=alumno.grupo_id)
    tareas = list(del_grupo.filter(vence__gte=desde) if desde else del_grupo)
    suyas, catalogo = casillas(tareas, [alumno]), Metas()
    pares = [(tarea, c) for tarea in tareas if (c := suyas.get((tarea.pk, alumno.pk)))]
    ordenadas = [
        *(par for par in pares if par[1].estado == "pendiente"),
        *(par for par in reversed(pares) if par[1].estado == "vencida"),
        *(par for par in reversed(pares) if par[1].estado in HECHAS),
    ]
    return [_datos(tarea, casilla, catalogo) for tarea, casilla in ordenadas]


def _la_debe(tarea: Tarea, alumno: Alumno) -> bool:
    return alumno.grupo_id == tarea.grupo_id and cumplimiento.le_toca(tarea, alumno)


def _datos(tarea: Tarea, casilla: Casilla, catalogo: Metas) -> DatosDeTarea:
    hecha = casilla.estado in HECHAS
    objetivo = None if hecha else catalogo.objetivo(tarea, casilla.logrados)
    return {
        "id_tarea": tarea.pk,
        "titulo": tarea.titulo,
        "enunciado": catalogo.enunciado(tarea),
        "clase": tarea.clase,
        "vence": timezone.localtime(tarea.vence).isoformat(timespec="seconds"),
        "estado": casilla.estado,
        "avance": casilla.avance,
        "meta": tarea.meta,
        "premio": tarea.premio,
        "objetivo": objetivo,
        "variante": tarea.variante or None,
        "orden": None if hecha else metas.orden(tarea, objetivo),
    }
