"""A teacher's first page: their groups, a new one, and who may make an account."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from aulas import grupos, inscripcion
from aulas.models import Grupo
from aulas.web.acceso import docente_de, para_docentes
from aulas.web.formularios import DeNombre
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.web.formularios import Envio, actuar, leer


class _DeInscripcion(forms.Form):
    modo = forms.TypedChoiceField(
        choices=inscripcion.Modo.choices,
        coerce=inscripcion.Modo,
        error_messages={"required": "Elige quién puede crear una cuenta."},
    )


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
        grupo = grupos.crear(docente_de(request), leer(DeNombre(request.POST))["nombre"])
        if aviso := inscripcion.aviso_del_primer_grupo():
            messages.info(request, aviso)
        return grupo.pk

    try:
        return redirect("aulas:matricular", Envio.de(request).una_vez(crear))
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
        modo = leer(_DeInscripcion(request.POST))["modo"]
        inscripcion.fijar(docente_de(request), modo)
        return inscripcion.EXPLICACIONES[modo]

    return actuar(request, fijar, "aulas:indice")


def _decide_la_inscripcion(docente: Entrenador) -> bool:
    """It holds for the whole server, so it takes someone who teaches every group."""
    return not Grupo.objects.exclude(pk__in=grupos.de(docente).values("pk")).exists()
