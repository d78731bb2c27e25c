"""Reports. The teachers of either trainer's group read one."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from aulas import actos, grupos
from aulas.actos import Autor
from aulas.models import LARGO_DE_MOTIVO, Grupo, Reporte
from aulas.moderacion import ritmo
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego


def reportar(entrenador_id: int, otro: Entrenador, motivo: str) -> Reporte:
    if otro.pk == entrenador_id:
        raise ErrorDeJuego("contigo_mismo", "No puedes reportarte. Mira quién hay con: jugadores")
    motivo = grupos.texto_entre("Un motivo", motivo, 1, LARGO_DE_MOTIVO)
    ritmo.contar(ritmo.REPORTES, entrenador_id)
    return Reporte.objects.create(de_id=entrenador_id, contra=otro, motivo=motivo)


def del_grupo(grupo: Grupo) -> QuerySet[Reporte]:
    """Oldest first, so that a new one moves no other's buttons. `atendido` is for this group."""
    suyos = Reporte.objects.filter(
        Q(de__alumno__grupo=grupo)
        | Q(contra__alumno__grupo=grupo)
        | Q(contra__alumno__sacado_de=grupo)
    )
    atendido = Exists(
        Reporte.atendido_en.through.objects.filter(grupo=grupo, reporte=OuterRef("pk"))
    )
    return suyos.annotate(atendido=atendido).select_related("de", "contra__alumno").order_by("pk")


def pendientes(grupo: Grupo) -> QuerySet[Reporte]:
    return del_grupo(grupo).exclude(atendido_en=grupo)


def marcar(autor: Autor, grupo: Grupo, reporte: Reporte, *, atendido: bool) -> None:
    """For this group alone: the other trainer's teacher may not have read it yet."""
    (reporte.atendido_en.add if atendido else reporte.atendido_en.remove)(grupo)
    verbo = "Dio por atendido" if atendido else "Reabrió"
    actos.anotar(autor, grupo, f"{verbo} el reporte {reporte}.")
