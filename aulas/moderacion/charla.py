"""Chat as moderation sees it: who may speak, who hears, and 30 days of what was said."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from aulas.models import Alumno, Mensaje, Reporte
from aulas.moderacion import bloqueos, ritmo
from batallas.models import Puesto
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.aulas import LineaDeCharla

DIAS_GUARDADA = 30
_ANTES_DEL_REPORTE, _DESPUES_DEL_REPORTE = 20, 10
LINEAS_RECIENTES = 50
RECIENTE = timedelta(hours=1)


def exigir_voz(de: int, que: str = "el chat") -> None:
    if Alumno.objects.filter(pk=de, silenciado=True).exists():
        raise ErrorDeJuego(
            "silenciado", f"Tu docente te ha quitado {que}. Puedes seguir jugando.", 403
        )


def decir(de: int, para: Sequence[int], texto: str) -> set[int]:
    """Record a line, and return who must not hear it. The sender is not told of a block."""
    exigir_voz(de)
    ritmo.contar(ritmo.MENSAJES, de)
    sordos = {uno for uno, otro in bloqueos.parejas_entre((de, *para)) if otro == de}
    Mensaje.objects.bulk_create(
        Mensaje(de_id=de, para_id=otro, texto=texto, oido=otro not in sordos) for otro in para
    )
    return sordos


def reciente(yo: int) -> list[LineaDeCharla]:
    """The last lines between a trainer and whoever shares their room or battle."""
    lugar = Puesto.objects.filter(pk=yo).values("sala_id", "batalla_id").first()
    otro = Puesto.objects.filter(**lugar).exclude(pk=yo).first() if lugar else None
    if otro is None:
        return []
    oidos = Q(de=yo, para=otro.pk)
    if (yo, otro.pk) not in bloqueos.parejas_entre((yo, otro.pk)):
        oidos |= Q(de=otro.pk, para=yo, oido=True)
    ultimos = Mensaje.objects.filter(oidos, fecha__gt=timezone.now() - RECIENTE).order_by("-pk")
    filas = ultimos.values_list("pk", "de__username", "texto")[:LINEAS_RECIENTES]
    return [{"id": id, "de": de, "texto": texto} for id, de, texto in reversed(list(filas))]


def alrededor_de(reporte: Reporte) -> list[Mensaje]:
    """What the two said to each other just before the report, and just after."""
    los_dos = (reporte.de_id, reporte.contra_id)
    dichos = Mensaje.objects.filter(
        de__in=los_dos, para__in=los_dos, fecha__gt=timezone.now() - timedelta(days=DIAS_GUARDADA)
    ).select_related("de")
    antes = dichos.filter(fecha__lte=reporte.fecha).order_by("-pk")[:_ANTES_DEL_REPORTE]
    despues = dichos.filter(fecha__gt=reporte.fecha).order_by("pk")[:_DESPUES_DEL_REPORTE]
    return [*reversed(antes), *despues]


def purgar(cuantos: int) -> int:
    viejos = Mensaje.objects.filter(fecha__lte=timezone.now() - timedelta(days=DIAS_GUARDADA))
    return Mensaje.objects.filter(pk__in=viejos.values("pk")[:cuantos]).delete()[0]
