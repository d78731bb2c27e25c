"""Ticking a task and paying its prize. Call the writes with the locks of those they name.

Each is a `Logro`, so both travel in `trainers.dat` with the coins, and no rebuild pays again.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from aulas import sentencias
from aulas.models import Alumno, Grupo, Tarea
from aulas.tareas.medida import medir
from entrenadores import hechos, monedero
from entrenadores.models import Logro
from nucleo.archivos import esquema

HECHAS, PAGADAS = "tareas_hechas", "tareas_pagadas"
FORMATO = 1
Clase = Tarea.Clase
_LA_ADELANTA: dict[type[hechos.Suceso], Tarea.Clase] = {
    hechos.Leccion: Clase.LECCIONES,
    hechos.Problema: Clase.PROBLEMAS,
    hechos.PracticaGanada: Clase.PRACTICA,
    hechos.Ruta: Clase.RUTA,
    hechos.Laberinto: Clase.LABERINTO,
    hechos.Entrega: Clase.BOT,
}


def atender(entrenador_id: int, suceso: hechos.Suceso) -> None:
    """Tick whatever this completes. With no open task of its kind, it costs one short query."""
    clase = _LA_ADELANTA.get(type(suceso))
    if not (clase and (ids := sentencias.tareas_abiertas(entrenador_id, clase.value, HECHAS))):
        return
    for tarea in Tarea.objects.filter(pk__in=ids):
        if not isinstance(suceso, hechos.PracticaGanada):
            _medir_y_cumplir(tarea, [entrenador_id])
        elif ([suceso.bot], suceso.variante) == (tarea.objetivos, tarea.variante):
            _cumplir(tarea, {entrenador_id: timezone.now()})  # Its result is not stored yet.


def repasar(tarea: Tarea, alumnos: Iterable[Alumno] | None = None) -> None:
    """Catch up with a task that is new or edited, or new to those students."""
    alumnos = Alumno.objects.filter(grupo=tarea.grupo_id) if alumnos is None else alumnos
    ids = {alumno.pk for alumno in alumnos if le_toca(tarea, alumno)}
    hechas = _con_logro(HECHAS, tarea, ids)
    _pagar(tarea, hechas)  # It may have had no prize when they did it.
    _medir_y_cumplir(tarea, ids - hechas)


def recibir(grupo: Grupo, ids: Collection[int]) -> None:
    """Those students have just come into the group."""
    llegados = list(grupo.alumnos.filter(pk__in=ids))
    for tarea in grupo.tareas.filter(vence__gte=timezone.now()):
        repasar(tarea, llegados)


def le_toca(tarea: Tarea, alumno: Alumno) -> bool:
    """A task that was set and due before they came is not theirs."""
    return alumno.desde <= max(tarea.puesta, tarea.vence)


def cumplidas(tareas: Iterable[Tarea], ids: Collection[int]) -> dict[tuple[int, int], datetime]:
    """When each was done, by task and trainer."""
    por_clave = {tarea.clave: tarea for tarea in tareas}
    logros = Logro.objects.filter(entrenador__in=ids, juego=HECHAS, clave__in=por_clave)
    return {
        (por_clave[clave].pk, id): _fecha(datos) or por_clave[clave].puesta
        for clave, id, datos in logros.values_list("clave", "entrenador", "datos")
    }


def dar_por_hecha(tarea: Tarea, entrenador_id: int, fecha: datetime | None = None) -> None:
    """On the teacher's word, and in time if when it was done is not known."""
    if not _con_logro(HECHAS, tarea, [entrenador_id]):
        _cumplir(tarea, {entrenador_id: fecha or min(timezone.now(), tarea.vence)})


def deshacer(tarea: Tarea, entrenador_id: int) -> None:
    """What it paid stays, and is not paid again."""
    Logro.objects.filter(entrenador=entrenador_id, juego=HECHAS, clave=tarea.clave).delete()


def _medir_y_cumplir(tarea: Tarea, ids: Collection[int]) -> None:
    medidas = medir(tarea, ids)
    if fechas := {id: medida.cumplida for id, medida in medidas.items() if medida.cumplida}:
        _cumplir(tarea, fechas)


def _cumplir(tarea: Tarea, fechas: Mapping[int, datetime]) -> None:
    Logro.objects.bulk_create(
        Logro(
            entrenador_id=id,
            juego=HECHAS,
            clave=tarea.clave,
            datos={"formato": FORMATO, "fecha": fecha.isoformat()},
        )
        for id, fecha in fechas.items()
    )
    _pagar(tarea, fechas.keys())


def _pagar(tarea: Tarea, ids: Collection[int]) -> None:
    if not tarea.premio:
        return
    sin_pagar = sorted(set(ids) - _con_logro(PAGADAS, tarea, ids))
    Logro.objects.bulk_create(
        Logro(entrenador_id=id, juego=PAGADAS, clave=tarea.clave) for id in sin_pagar
    )
    for id in sin_pagar:
        monedero.pagar(id, tarea.premio, "tarea", str(tarea.pk))


def _con_logro(juego: str, tarea: Tarea, ids: Collection[int]) -> set[int]:
    logros = Logro.objects.filter(entrenador__in=list(ids), juego=juego, clave=tarea.clave)
    return set(logros.values_list("entrenador", flat=True))


def _fecha(datos: Any) -> datetime | None:
    """People edit `trainers.dat`, so the date may be missing or make no sense."""
    try:
        return esquema.fecha(datos["fecha"])
    except (KeyError, TypeError, ValueError):
        return None
