"""Chat as moderation sees it: who may speak, who hears, and 30 days of what was said."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from aulas.models import Alumno, Mensaje, Reporte
from aulas.moderacion import bloqueos, ritmo
from nucleo.errores import ErrorDeJuego

DIAS_GUARDADA = 30
_ANTES_DEL_REPORTE, _DESPUES_DEL_REPORTE = 20, 10


def exigir_voz(de: int, que: str = "el chat") -> None:
    if Alumno.objects.filter(pk=de, silenciado=True).exists():
        raise ErrorDeJuego(
            "silenciado", f"Tu docente te ha quitado {que}. Puedes seguir jugando.", 403
        )


def decir(de: int, para: Sequence[int], texto: str) -> set[int]:
    """Record a line, and return who must not hear it. The sender is not told of a block."""
    exigir_voz(de)
    ritmo.contar(ritmo.MENSAJES, de)
    Mensaje.objects.bulk_create(Mensaje(de_id=de, para_id=otro, texto=texto) for otro in para)
    return {uno for uno, otro in bloqueos.parejas_entre((de, *para)) if otro == de}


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
