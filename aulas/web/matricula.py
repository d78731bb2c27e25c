"""Enrolling a list from the browser, and printing cards."""

from dataclasses import astuple
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from aulas import actos, grupos, tarjetas
from aulas.matricula import altas, lista, tabla
from aulas.matricula.lista import Estudiante, Lista
from aulas.matricula.tabla import ListaInvalida
from aulas.models import Alumno, Grupo
from aulas.web import enlaces, formularios
from aulas.web.acceso import docente_de, para_su_grupo
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar
from nucleo.web import qr
from nucleo.web.subidas import subida

_SAL = "aulas.lista"


@subida(tabla.MAXIMO_DE_BYTES, grupos.es_docente)
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@para_su_grupo
def matricular(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """The form, and on POST its preview. Neither changes anything."""
    if request.method != "POST":
        return _formulario(request, grupo)
    try:
        leida = lista.leer(_contenido(request))
        plazas = altas.planear(leida, grupo)
    except ListaInvalida as error:
        return _formulario(request, grupo, error)
    nuevas = sum(plaza.nueva for plaza in plazas)
    # The list goes back with the page, so that any node can take the next step.
    firmada = signing.dumps(list(map(astuple, leida.estudiantes)), salt=_SAL, compress=True)
    contexto = {"plazas": plazas, "avisos": leida.avisos, "nuevas": nuevas, "firmada": firmada}
    return render(request, "aulas/previa.html", {"grupo": grupo, **contexto})


@sensitive_post_parameters()
@require_POST
@para_su_grupo
def confirmar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    semilla = formularios.semilla(request)
    try:
        leida = _lista_firmada(request.POST.get("lista", ""))
        por_hacer = [] if formularios.ya_hecho(request) else altas.planear(leida, grupo)
        cifradas = altas.cifrar(por_hacer, semilla)

        def accion() -> list[tuple[int, int]]:
            hechas = altas.aplicar(docente_de(request), leida, grupo, cifradas)
            for _, alumno in hechas:
                tarjetas.emitir(alumno, semilla)
            return [(alumno.pk, estudiante.fila) for estudiante, alumno in hechas]

        filas = formularios.una_vez(request, accion)
    except ListaInvalida as error:
        return _formulario(request, grupo, error)
    claves = {e.fila: altas.clave_de(e, semilla) for e in leida.estudiantes}
    return _hoja(request, grupo, {id: claves[fila] for id, fila in filas})


@require_POST
@para_su_grupo
def imprimir(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """Cards for those marked, or for `alumno` alone with a new password.

    A first card leaves the password alone. One that replaces another changes it: the lost card may
    have it printed, and someone may be signed in by it.
    """
    semilla, solo_uno = formularios.semilla(request), "alumno" in request.POST
    campo = "alumno" if solo_uno else "alumnos"
    try:
        marcados = formularios.alumnos_marcados(request, grupo, campo)
        con_clave = solo_uno or "con_clave" in request.POST
        por_hacer = [] if formularios.ya_hecho(request) else marcados
        cifradas = tarjetas.cifrar(
            {a.pk: tarjetas.clave_de(a, semilla) for a in por_hacer if con_clave or a.tarjeta}
        )

        def accion() -> list[int]:
            for alumno in formularios.alumnos_marcados(request, grupo, campo):
                tarjetas.emitir(alumno, semilla, cifradas.get(alumno.pk))
            usuarios = enumerar(map(str, marcados))
            actos.anotar(docente_de(request), grupo, f"Hizo una tarjeta nueva a {usuarios}.")
            return list(cifradas)

        cambiadas = formularios.una_vez(request, accion)
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
        return redirect("aulas:clase", grupo.pk)
    claves = {a.pk: tarjetas.clave_de(a, semilla) if a.pk in cambiadas else "" for a in marcados}
    return _hoja(request, grupo, claves)


def _formulario(
    request: HttpRequest, grupo: Grupo, error: ListaInvalida | None = None
) -> HttpResponse:
    contexto = {
        "grupo": grupo,
        "texto": request.POST.get("texto", ""),
        "problemas": error.problemas if error else [],
        "maximo": lista.MAXIMO_DE_ALUMNOS,
        "maximo_de_bytes": tabla.MAXIMO_DE_BYTES,
    }
    return render(request, "aulas/matricular.html", contexto, status=400 if error else 200)


def _contenido(request: HttpRequest) -> bytes:
    """A file comes before pasted text, which may be left from an earlier try."""
    if archivo := request.FILES.get("archivo"):
        return bytes(archivo.read(tabla.MAXIMO_DE_BYTES + 1))
    return request.POST.get("texto", "").encode()


def _lista_firmada(firmada: str) -> Lista:
    try:
        return Lista([Estudiante(*campos) for campos in signing.loads(firmada, salt=_SAL)])
    except signing.BadSignature:
        raise ListaInvalida("La vista previa ya no vale. Envía la lista otra vez.") from None


def _hoja(request: HttpRequest, grupo: Grupo, claves: dict[int, str]) -> HttpResponse:
    """The cards that this form made, less any that a later one has replaced."""
    semilla, origen = formularios.semilla(request), qr.origen(request)

    def tarjeta(alumno: Alumno) -> dict[str, Any]:
        enlace = enlaces.de_tarjeta(origen, tarjetas.secreto_de(alumno, semilla))
        return {
            "alumno": alumno,
            "clave": claves[alumno.pk],
            "enlace": enlace,
            "qr": qr.svg(enlace),
        }

    vigentes = [a for a in grupos.alumnos(grupo) if a.pk in claves and tarjetas.vigente(a, semilla)]
    contexto = {"grupo": grupo, "tarjetas": list(map(tarjeta, vigentes))}
    return render(request, "aulas/tarjetas.html", contexto | enlaces.contexto(request))
