"""A teacher's first page: their groups, a new one, and who may make an account."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from aulas import grupos, inscripcion
from aulas.models import Grupo
from aulas.web import formularios
from aulas.web.acceso import docente_de, para_docentes
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import una_de


@require_safe
@para_docentes
def indice(request: HttpRequest) -> HttpResponse:
    docente = docente_de(request)
    contexto = {
        "grupos": grupos.de(docente).annotate(cuantos=Count("alumnos")).order_by("plegado"),
        "inscripcion": inscripcion.vigente(),
        "modos": inscripcion.EXPLICACIONES.items(),
        "decide": _decide_la_inscripcion(docente),
    }
    return render(request, "aulas/indice.html", contexto)


@require_POST
@para_docentes
def crear_grupo(request: HttpRequest) -> HttpResponse:
    def crear() -> int:
        return grupos.crear(docente_de(request), request.POST.get("nombre", "")).pk

    try:
        return redirect("aulas:matricular", formularios.una_vez(request, crear))
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
        return redirect("aulas:indice")


@require_POST
@para_docentes
def fijar_inscripcion(request: HttpRequest) -> HttpResponse:
    def fijar() -> str:
        if not _decide_la_inscripcion(docente_de(request)):
            raise ErrorDeJuego(
                "sin_permiso", "Hay grupos de otros docentes: lo decide quien administra.", 403
            )
        escrito = request.POST.get("modo", "")
        modo = inscripcion.Modo(una_de("inscripción", escrito, inscripcion.Modo.values))
        inscripcion.fijar(docente_de(request), modo)
        return inscripcion.EXPLICACIONES[modo]

    return formularios.actuar(request, fijar, "aulas:indice")


def _decide_la_inscripcion(docente: Entrenador) -> bool:
    """It holds for the whole server, so it takes someone who teaches every group."""
    return not Grupo.objects.exclude(pk__in=grupos.de(docente).values("pk")).exists()
