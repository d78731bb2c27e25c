"""Enrolling a list from the browser."""

from dataclasses import astuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from aulas import grupos, tarjetas
from aulas.matricula import altas, lista, tabla
from aulas.matricula.lista import Estudiante, Lista
from aulas.matricula.tabla import ListaInvalida
from aulas.models import Grupo
from aulas.web import carnes
from aulas.web.acceso import docente_de, para_su_grupo
from nucleo.web.formularios import Envio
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
    envio = Envio.de(request)
    semilla = envio.secreto
    try:
        leida = _lista_firmada(request.POST.get("lista", ""))
        por_hacer = [] if envio.recibo() else altas.planear(leida, grupo)
        cifradas = altas.cifrar(por_hacer, semilla)

        def accion() -> list[tuple[int, int]]:
            hechas = altas.aplicar(docente_de(request), leida, grupo, cifradas)
            for _, alumno in hechas:
                tarjetas.emitir(alumno, semilla)
            return [(alumno.pk, estudiante.fila) for estudiante, alumno in hechas]

        filas = envio.una_vez(accion)
    except ListaInvalida as error:
        return _formulario(request, grupo, error)
    claves = {e.fila: altas.clave_de(e, semilla) for e in leida.estudiantes}
    return carnes.hoja(request, grupo, semilla, {id: claves[fila] for id, fila in filas})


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
