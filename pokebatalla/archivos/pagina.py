"""The admin's import page, and its notice of the edits that were refused or skipped."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from nucleo.archivos import Informe
from nucleo.archivos.importacion import abrir, anotando
from nucleo.archivos.informe import Avance, agrupar
from nucleo.archivos.lector import MAXIMO_DE_BYTES, exigir_tamano
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.models import EstadoDeArchivo
from nucleo.web import sesion
from nucleo.web.formularios import Envio
from nucleo.web.subidas import procesar, subida
from pokebatalla.archivos import averias
from pokebatalla.archivos.copias import importar_con_copia
from pokebatalla.archivos.espejo import recortar

MAXIMO_DE_FILAS = 500
# How each admin's import is going, for the page to ask while it waits for the result.
_AVANCES: dict[Any, dict[str, Any]] = {}


def rutas(sitio: admin.AdminSite) -> list[URLPattern]:
    return [
        path("importar/", sitio.admin_view(importar), name="importar"),
        path("importar/avance/", sitio.admin_view(avance), name="avance_de_importacion"),
        path("importar/visto/", sitio.admin_view(descartar), name="descartar_aviso_de_archivo"),
    ]


def seccion_del_indice(request: HttpRequest) -> list[dict[str, Any]]:
    if not request.user.is_superuser:
        return []
    url = reverse("admin:importar")
    fila = {"name": "Importar", "object_name": "importar", "admin_url": url, "view_only": True}
    return [{"name": "Archivos", "app_label": "archivos", "app_url": url, "models": [fila]}]


def ediciones_con_notas() -> list[EstadoDeArchivo]:
    estados = EstadoDeArchivo.objects.only("problemas", "avisos", "fecha").order_by("nombre")
    return [estado for estado in estados if estado.problemas or estado.avisos]


@subida(MAXIMO_DE_BYTES, lambda cuenta: cuenta.is_superuser)
def importar(request: HttpRequest) -> HttpResponse:
    """The browser sends the file once to preview and again to confirm, so none is kept here."""
    _exigir_superusuario(request)
    contexto = {
        **admin.site.each_context(request),
        "title": "Importar un archivo",
        "carpeta": settings.DATOS,
        "maximo": MAXIMO_DE_BYTES,
        "filas": f":{MAXIMO_DE_FILAS}",
        "envio": secrets.token_hex(16),
    }
    if request.method == "POST":
        if subido := request.FILES.get("archivo"):
            contexto |= {"subido": subido.name, **_una_vez(request, subido)}
        else:
            contexto["error"] = "Elige primero el archivo."
    return TemplateResponse(request, "archivos/importar.html", contexto)


def avance(request: HttpRequest) -> HttpResponse:
    """Also how an import ended, for a page whose reply was lost. Any node knows that."""
    envio = Envio.con_clave(request, request.GET.get("envio", ""), reverse("admin:importar"))
    return JsonResponse(envio.recibo() or _AVANCES.get(request.user.pk, {}))


@require_POST
def descartar(request: HttpRequest) -> HttpResponse:
    _exigir_superusuario(request)
    nombre = request.POST.get("nombre", "")
    with sql.transaccion():
        for estado in ediciones_con_notas():
            if estado.nombre == nombre:
                EstadoDeArchivo.objects.filter(pk=nombre).update(problemas=[], avisos=[])
    return HttpResponseRedirect(reverse("admin:index"))


def _exigir_superusuario(request: HttpRequest) -> None:
    """An import reaches every table, so no narrower permission would mean anything."""
    if not request.user.is_superuser:
        raise PermissionDenied


def _una_vez(request: HttpRequest, subido: UploadedFile) -> dict[str, Any]:
    """Each preview's button carries its own `envio`, and imports once."""
    envio = Envio.de(request, segun=()) if "confirmar" in request.POST else None
    if envio and (final := envio.recibo()):
        return {"final": final}

    def avanzar(etapa: str, hechos: int, total: int) -> None:
        _AVANCES[request.user.pk] = {"etapa": etapa, "hechos": hechos, "total": total}

    informe = Informe(
        simular=envio is None,
        omitir_invalidos="omitir_invalidos" in request.POST,
        reemplazar="reemplazar" in request.POST,
        con_reemplazo="con la casilla «Reemplazar las cuentas» marcada.",
    )
    trabajo = partial(_importar, informe, subido.name or "", envio)
    try:
        with sesion.exigida(request):
            return procesar(subido, trabajo, avanzar)
    except ErrorDeJuego as error:
        return {"error": error.mensaje}
    finally:
        _AVANCES.pop(request.user.pk, None)


def _importar(
    informe: Informe, nombre: str, envio: Envio | None, contenido: bytes, avance: Avance
) -> dict[str, Any]:
    def anotar() -> None:
        if envio:
            hecho = informe.aceptado and not informe.sin_provecho
            frase = f"{'Importado' if hecho else 'No se importó'}: {informe.resumen}."
            notas = recortar(informe.problemas) + recortar(informe.avisos)
            final = {"hecho": hecho, "frase": frase, "notas": notas}
            with sql.transaccion():
                envio.anotar(final)

    informe.avance = avance
    try:
        with anotando(informe):
            exigir_tamano(len(contenido))
            archivo, documento = abrir(contenido, nombre)
            importar_con_copia(archivo, documento, informe, anotar)
    except averias.AVERIAS as error:
        informe.ilegible = True
        informe.problema("", averias.explicar(error))
    informe.avance = None
    if not informe.aceptado:
        with suppress(*averias.AVERIAS):
            anotar()
    notas = {"problemas": agrupar(informe.problemas), "avisos": agrupar(informe.avisos)}
    return {"informe": informe, **notas}
