"""The page that serves a lesson, and what is done from it to the whole group."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from aulas import actividad, actos, bajas, grupos, inscripcion, puntos, torneos_del_grupo
from aulas.models import Grupo
from aulas.moderacion import amanos, charla, reportes, sanciones
from aulas.web import enlaces, torneo
from aulas.web.acceso import docente_de, para_docentes, para_su_grupo
from aulas.web.formularios import DeMarcados, Numeros
from batallas.variantes import VARIANTES
from nucleo.errores import ErrorDeJuego
from nucleo.web import qr
from nucleo.web.formularios import actuar, leer
from torneos.models import Torneo
from torneos.reglas.cuadro import Estado

_REPORTES_MOSTRADOS = 10
_TRAS_UN_TORNEO = timedelta(hours=2)  # How long its result stays on the page.


class _DeMudanza(DeMarcados):
    """To another of the teacher's groups, or to anyone's by its code."""

    destino = Numeros(required=False)
    codigo = forms.CharField(required=False)


class _DeBaja(DeMarcados):
    con_cuenta = forms.BooleanField(required=False)


@require_safe
@para_su_grupo
def clase(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    contexto = {
        **_en_vivo(grupo),
        "otros_grupos": grupos.de(docente_de(request)).exclude(pk=grupo.pk),
        "inscripcion": inscripcion.vigente(),
        "variantes": VARIANTES,
    }
    return render(request, "aulas/clase.html", contexto)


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


@require_safe
@para_docentes
def nombres_de_pila(request: HttpRequest, torneo_id: int) -> HttpResponse:
    """For the projector's page of a group's tournament, by user name."""
    del_torneo = Torneo.objects.filter(pk=torneo_id).values("grupo")
    grupo = get_object_or_404(grupos.de(docente_de(request)), nombre__in=del_torneo)
    return JsonResponse(grupos.nombres_de_pila(grupo))


@require_POST
@para_su_grupo
def mover(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def accion() -> str:
        docente, datos = docente_de(request), leer(_DeMudanza(request.POST, grupo))
        destino = grupos.de(docente).filter(pk__in=datos["destino"]).first()
        if datos["codigo"]:
            destino = inscripcion.grupo_del_codigo(datos["codigo"])
        if destino is None or destino == grupo:
            raise ErrorDeJuego(
                "grupo_desconocido",
                "Elige a cuál de tus grupos van, o escribe el código del grupo de otro docente.",
            )
        grupos.mover(docente, datos["alumnos"], grupo, destino)
        return f"Moviste a {actos.contar(len(datos['alumnos']), 'alumno')} a {destino}."

    return actuar(request, accion, "aulas:clase", grupo.pk)


@require_POST
@para_su_grupo
def sacar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def accion() -> str:
        datos = leer(_DeBaja(request.POST, grupo))
        marcados, con_cuenta = datos["alumnos"], datos["con_cuenta"]
        bajas.sacar(docente_de(request), marcados, grupo, con_cuenta=con_cuenta)
        return (
            f"Sacaste del grupo a {actos.contar(len(marcados), 'alumno')}, "
            f"{'con su cuenta' if con_cuenta else 'sin acceso'}. Se readmite en «El curso»."
        )

    return actuar(request, accion, "aulas:clase", grupo.pk)


@require_POST
@para_su_grupo
def inventar_usuarios(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def accion() -> str:
        cuantos = actos.contar(sanciones.inventar_usuarios(docente_de(request), grupo), "usuario")
        return (
            f"Cambiaste {cuantos}. Cada cual entra como antes, con su tarjeta o su clave. Quien "
            "está en una batalla cambia al terminarla, y un grupo muy grande, poco a poco."
        )

    return actuar(request, accion, "aulas:clase", grupo.pk)


def _en_vivo(grupo: Grupo) -> dict[str, Any]:
    alumnos, ahora = grupos.alumnos(grupo), actividad.del_grupo(grupo)
    pendientes = reportes.pendientes(grupo)
    mostrados = list(pendientes[:_REPORTES_MOSTRADOS])
    de_hoy = _torneo_de_hoy(grupo)
    # A tournament's standings take the place of the wins and losses.
    marcadores = {} if de_hoy else puntos.de(puntos.cuentas_de(grupo))
    lugares = {f["usuario"]: f for f in de_hoy["torneo"]["clasificacion"]} if de_hoy else {}
    return {
        **de_hoy,
        "grupo": grupo,
        "nombres": {alumno.entrenador.username: alumno.nombre for alumno in alumnos},
        "filas": [
            {
                "alumno": alumno,
                "actividad": ahora.get(alumno.pk, actividad.FUERA),
                "lugar": lugares.get(alumno.entrenador.username),
                "victorias": sum(p.victorias for p in marcadores.get(alumno.pk, {}).values()),
                "derrotas": sum(p.derrotas for p in marcadores.get(alumno.pk, {}).values()),
            }
            for alumno in alumnos
        ],
        "presentes": sum(una.presente for una in ahora.values()),
        "reportes": [(r, charla.alrededor_de(r)) for r in mostrados],
        "pendientes": pendientes.count() if mostrados else 0,
        "parejas": amanos.sospechosas(grupo),
        "dias_vigilados": amanos.DIAS_VIGILADOS,
    }


def _torneo_de_hoy(grupo: Grupo) -> dict[str, Any]:
    """The open one, or else one that has just finished."""
    reciente = Q(estado=Estado.TERMINADO, cerrado__gt=timezone.now() - _TRAS_UN_TORNEO)
    suyos = torneos_del_grupo.de(grupo).filter(Q(cerrado=None) | reciente)
    actual = suyos.order_by(F("cerrado").desc(nulls_first=True), "-pk").first()
    return torneo.contexto(grupo, actual) if actual else {}
