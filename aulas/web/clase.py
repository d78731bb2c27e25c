"""The page that serves a lesson, and what is done from it to the whole group."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from aulas import actividad, actos, grupos, inscripcion, puntos
from aulas.models import Grupo
from aulas.moderacion import amanos, charla, reportes
from aulas.web import enlaces, formularios
from aulas.web.acceso import docente_de, para_su_grupo
from nucleo import qr
from nucleo.errores import ErrorDeJuego

_REPORTES_MOSTRADOS = 10


@require_safe
@para_su_grupo
def clase(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    contexto = {
        **_en_vivo(grupo),
        "otros_grupos": grupos.de(docente_de(request)).exclude(pk=grupo.pk),
        "inscripcion": inscripcion.vigente(),
    }
    return render(request, "aulas/clase.html", contexto)


@require_safe
@para_su_grupo
def en_vivo(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """The parts of that page that change by themselves."""
    return render(request, "aulas/en_vivo.html", _en_vivo(grupo))


@require_safe
@para_su_grupo
def proyectar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """For the whole room to see, so it names nobody."""
    contexto = {
        "grupo": grupo,
        "qr": qr.svg(enlaces.para_unirse(qr.origen(request), grupo)),
        "cerrada": inscripcion.vigente() == inscripcion.Modo.CERRADA,
        **enlaces.contexto(request),
    }
    return render(request, "aulas/proyectar.html", contexto)


@require_POST
@para_su_grupo
def mover(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def accion() -> str:
        docente, marcados = docente_de(request), formularios.alumnos_marcados(request, grupo)
        otros = grupos.de(docente).exclude(pk=grupo.pk)
        destino = otros.filter(pk__in=formularios.numeros(request, "destino")).first()
        if destino is None:
            raise ErrorDeJuego("grupo_desconocido", "Elige a cuál de tus grupos van.", 404)
        grupos.mover(docente, marcados, grupo, destino)
        return f"Moviste a {actos.contar(len(marcados), 'alumno')} a {destino}."

    return formularios.actuar(request, accion, "aulas:clase", grupo.pk)


@require_POST
@para_su_grupo
def sacar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def accion() -> str:
        marcados = formularios.alumnos_marcados(request, grupo)
        grupos.sacar(docente_de(request), marcados, grupo)
        return f"Sacaste del grupo a {actos.contar(len(marcados), 'alumno')}. Sus cuentas siguen."

    return formularios.actuar(request, accion, "aulas:clase", grupo.pk)


@require_POST
@para_su_grupo
def atender(request: HttpRequest, grupo: Grupo, reporte_id: int) -> HttpResponse:
    reporte = get_object_or_404(reportes.del_grupo(grupo), pk=reporte_id)

    def accion() -> str:
        reportes.atender(docente_de(request), grupo, reporte)
        return "Reporte atendido."

    return formularios.actuar(request, accion, "aulas:clase", grupo.pk)


def _en_vivo(grupo: Grupo) -> dict[str, Any]:
    alumnos, ahora = grupos.alumnos(grupo), actividad.del_grupo(grupo)
    marcadores = puntos.de(puntos.cuentas_de(grupo))
    pendientes = reportes.pendientes(grupo)
    return {
        "grupo": grupo,
        "nombres": grupos.nombres_reales(grupo),
        "filas": [
            {
                "alumno": alumno,
                "actividad": ahora.get(alumno.pk, actividad.FUERA),
                "victorias": sum(p.victorias for p in marcadores[alumno.pk].values()),
                "derrotas": sum(p.derrotas for p in marcadores[alumno.pk].values()),
            }
            for alumno in alumnos
        ],
        "presentes": sum(una.presente for una in ahora.values()),
        "reportes": [(r, charla.alrededor_de(r)) for r in pendientes[:_REPORTES_MOSTRADOS]],
        "pendientes": pendientes.count(),
        "parejas": amanos.sospechosas(grupo),
        "dias_vigilados": amanos.DIAS_VIGILADOS,
    }
