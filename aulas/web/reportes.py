"""A group's reports: all of them, and marking one as seen to."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from aulas import grupos
from aulas.models import Grupo
from aulas.moderacion import charla, reportes
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import vuelta
from nucleo.web.formularios import actuar

_POR_PAGINA = 20


@require_safe
@para_su_grupo
def todos(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    nuevos_primero = reportes.del_grupo(grupo).reverse()
    pagina = Paginator(nuevos_primero, _POR_PAGINA).get_page(request.GET.get("pagina"))
    contexto = {
        "grupo": grupo,
        "nombres": grupos.nombres_reales(grupo),
        "pagina": pagina,
        "reportes": [(reporte, charla.alrededor_de(reporte)) for reporte in pagina],
        "dias_de_chat": charla.DIAS_GUARDADA,
    }
    return render(request, "aulas/reportes.html", contexto)


@require_POST
@para_su_grupo
def marcar(request: HttpRequest, grupo: Grupo, reporte_id: int, atendido: bool) -> HttpResponse:
    reporte = get_object_or_404(reportes.del_grupo(grupo), pk=reporte_id)

    def accion() -> str:
        reportes.marcar(docente_de(request), grupo, reporte, atendido=atendido)
        return "Reporte atendido. Sigue en «Ver todos»." if atendido else "Reporte reabierto."

    return actuar(request, accion, vuelta(request) or "aulas:clase", grupo.pk)
