"""The admin's import page, and its notice of the edits that were refused or skipped."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from nucleo import sql
from nucleo.archivos import Informe, importar_contenido
from nucleo.archivos.importacion import anotando
from nucleo.archivos.lector import MAXIMO_DE_BYTES, exigir_tamano
from nucleo.models import EstadoDeArchivo
from pokebatalla.archivos import averias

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


def importar(request: HttpRequest) -> HttpResponse:
    """The browser sends the file once to preview and again to confirm, so none is kept here."""
    _exigir_superusuario(request)
    contexto = {
        **admin.site.each_context(request),
        "title": "Importar un archivo",
        "carpeta": settings.DATOS,
        "maximo": MAXIMO_DE_BYTES,
        "filas": f":{MAXIMO_DE_FILAS}",
    }
    if request.method == "POST":
        if subido := request.FILES.get("archivo"):
            contexto |= {"informe": _importar(request, subido), "subido": subido.name}
        else:
            contexto["error"] = "Elige primero el archivo."
    return TemplateResponse(request, "archivos/importar.html", contexto)


def avance(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_AVANCES.get(request.user.pk, {}))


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


def _importar(request: HttpRequest, subido: UploadedFile) -> Informe:
    def avanzar(etapa: str, hechos: int, total: int) -> None:
        _AVANCES[request.user.pk] = {"etapa": etapa, "hechos": hechos, "total": total}

    informe = Informe(
        simular="confirmar" not in request.POST,
        omitir_invalidos="omitir_invalidos" in request.POST,
        avance=avanzar,
    )
    try:
        with anotando(informe):
            exigir_tamano(subido.size or 0)
            importar_contenido(subido.read(), informe)
    except averias.AVERIAS as error:
        informe.ilegible = True
        informe.problema("", averias.explicar(error))
    finally:
        _AVANCES.pop(request.user.pk, None)
    return informe
