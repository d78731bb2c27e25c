"""Pairs who may be giving each other battles, and voiding those battles."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import orjson
from django.db.models import Q, QuerySet
from django.utils import timezone

from aulas import actos, puntos, temporadas
from aulas.actos import Autor
from aulas.models import Alumno, Anulacion, Grupo
from batallas.models import LIBRE, Batalla, Participacion
from entrenadores import monedero
from entrenadores.models import Entrenador
from nucleo.bd import cambios, sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar
from torneos import organizacion

DIAS_VIGILADOS = 14
SIN_DISPUTA_SOSPECHOSAS = 3
REPETIDAS_SOSPECHOSAS = 10
NOTA_DE_ANULADA = " Anulada por un docente: no cuenta."
_PAREJAS_MOSTRADAS = 20
# Two students of the group would come twice, once from each side.
_PAREJAS = """
    SELECT suya.entrenador_id, otra.entrenador_id, count(*), count(s.batalla_id)
    FROM aulas_alumno a
    JOIN batallas_participacion suya ON suya.entrenador_id = a.entrenador_id
    JOIN batallas_batalla b ON b.id = suya.batalla_id
    JOIN batallas_participacion otra ON otra.batalla_id = b.id AND otra.lado <> suya.lado
    LEFT JOIN aulas_alumno rival ON rival.entrenador_id = otra.entrenador_id
    LEFT JOIN batallas_sindisputa s ON s.batalla_id = b.id
    WHERE a.grupo_id = %s AND suya.fecha > %s AND b.proposito = %s
      AND (coalesce(rival.grupo_id, 0) <> a.grupo_id OR suya.entrenador_id < otra.entrenador_id)
      AND NOT EXISTS (SELECT 1 FROM aulas_anulacion n WHERE n.batalla_id = b.id)
    GROUP BY suya.entrenador_id, otra.entrenador_id
    HAVING count(*) >= %s OR count(s.batalla_id) >= %s
    ORDER BY 4 DESC, 3 DESC, 1, 2 LIMIT %s
"""


class Pareja(NamedTuple):
    alumno: Entrenador
    rival: Entrenador
    batallas: int
    sin_disputa: int


def sospechosas(grupo: Grupo) -> list[Pareja]:
    """Tournaments choose the rivals themselves, so their battles do not count here."""
    desde = sql.guardable(timezone.now() - timedelta(days=DIAS_VIGILADOS))
    topes = REPETIDAS_SOSPECHOSAS, SIN_DISPUTA_SOSPECHOSAS, _PAREJAS_MOSTRADAS
    filas = sql.filas(_PAREJAS, grupo.pk, desde, LIBRE, *topes)
    cuentas = Entrenador.objects.in_bulk({id for fila in filas for id in fila[:2]})
    return [Pareja(cuentas[uno], cuentas[otro], *cifras) for uno, otro, *cifras in filas]


def batallas_de(alumno: Alumno, rival_id: int | None = None) -> QuerySet[Batalla]:
    """Their settled battles against people, newest first."""
    suyas = Batalla.objects.filter(participaciones__entrenador_id=alumno.pk, bot="")
    if rival_id is not None:
        suyas = suyas.filter(participaciones__entrenador_id=rival_id)
    return suyas.select_related("resultado", "sin_disputa", "anulacion").order_by("-pk")


def anular(
    autor: Autor, alumno: Alumno, ids: Sequence[int], a_su_cargo: QuerySet[Grupo]
) -> list[int]:
    """Void those of the student's battles that still stand, and return their ids."""
    elegidas = list(batallas_de(alumno).filter(pk__in=ids, anulacion=None))
    for batalla in elegidas:
        lados = Participacion.objects.filter(batalla=batalla)
        if lados.exclude(
            Q(entrenador__alumno=None) | Q(entrenador__alumno__grupo__in=a_su_cargo)
        ).exists():
            raise ErrorDeJuego(
                "batalla_no_anulable",
                f"En la batalla {batalla.pk} jugó alguien del grupo de otro docente. Puede "
                "anularla quien lleve los dos grupos, o un superusuario.",
                403,
            )
        for lado in lados:
            _devolver(batalla, lado)
        Anulacion.objects.create(batalla=batalla)
        organizacion.anular_batalla(batalla.pk)
        batalla.resultado.resumen += NOTA_DE_ANULADA
        batalla.resultado.save(update_fields=["resumen"])
    anuladas = sorted(batalla.pk for batalla in elegidas)
    if anuladas:
        cambios.marcar("battles.log", cambios.ENTERO)
        cuantas = actos.contar(len(anuladas), "batalla")
        actos.anotar(
            autor, alumno.grupo, f"Anuló {cuantas} de {alumno}: {enumerar(map(str, anuladas))}."
        )
    return anuladas


def _devolver(batalla: Batalla, lado: Participacion) -> None:
    if not lado.recompensa:
        raise ErrorDeJuego(
            "batalla_no_anulable",
            f"La batalla {batalla.pk} se recuperó de battles.log, que no dice lo que pagó. "
            "Desmárcala; un superusuario puede ajustar el Elo y las monedas en /admin/.",
        )
    id, pagado = lado.entrenador_id, orjson.loads(lado.recompensa)
    if monedas := min(pagado["monedas"], monedero.saldo(id)):
        monedero.pagar(id, -monedas, "anulacion", str(batalla.pk))
    cierre = temporadas.ultimo_cierre(id)
    # A closed season keeps its standings, and the Elo of this one owes nothing to that battle.
    if lado.elo is not None and (cierre is None or cierre < batalla.resultado.fecha):
        gano = batalla.resultado.ganador == (batalla.jugador1, batalla.jugador2)[lado.lado]
        puntos.descontar(id, batalla.variante, pagado["elo"], gano=gano)
    lado.elo = None
    lado.save(update_fields=["elo"])
