"""The editor's own routes: for staff, with Django's session and CSRF token. Not a public API."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, Field, ValidationError

from entrenadores.api import respuesta_de_error
from laberintos import archivos, edicion, imagenes
from laberintos.models import Laberinto
from laberintos.reglas.juego import Jugada
from nucleo.archivos import Ilegible
from nucleo.archivos.lector import MAXIMO_DE_BYTES, exigir_tamano
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.mensajes.firma import Mensaje
from nucleo.nombres import identificador
from nucleo.web import aparte, sesion
from nucleo.web.subidas import MB, procesar, subida

M = TypeVar("M", bound=BaseModel)
Vista = Callable[..., HttpResponse]


class Version(BaseModel):
    version: str


class Borrador(BaseModel):
    laberinto: Any


class Cambio(Borrador, Version):
    pass


class Prueba(Borrador):
    jugadas: list[Jugada] = Field(max_length=10_000)
    pista: bool = False


def puede_editar(cuenta: Any) -> bool:
    return bool(cuenta.is_staff and cuenta.has_perm("laberintos.change_laberinto"))


def ruta(*metodos: str) -> Callable[[Callable[..., Mensaje | HttpResponse]], Vista]:
    """Let only the editor's staff in, and answer in JSON, refusals too."""

    def declarar(vista: Callable[..., Mensaje | HttpResponse]) -> Vista:
        @subida(2 * MB, puede_editar)
        @never_cache
        @require_http_methods(list(metodos))
        @functools.wraps(vista)
        def envuelta(request: HttpRequest, **argumentos: str) -> HttpResponse:
            try:
                if not puede_editar(request.user):
                    raise ErrorDeJuego(
                        "sin_permiso",
                        "El editor es solo para quien administra los laberintos. Entra de nuevo.",
                        403,
                    )
                with sesion.exigida(request, puede_editar):
                    respuesta = vista(request, **argumentos)
            except ErrorDeJuego as error:
                return respuesta_de_error(error)
            except OperationalError as error:
                return respuesta_de_error(base_no_disponible(error))
            return respuesta if isinstance(respuesta, HttpResponse) else JsonResponse(respuesta)

        return envuelta

    return declarar


@ruta("GET", "PUT")
def laberintos(request: HttpRequest) -> Mensaje:
    if request.method == "PUT":
        cambio = _cuerpo(request, Cambio)
        documento = edicion.validar(cambio.laberinto)
        return edicion.guardar(documento, cambio.version, request.user.get_username())
    return {"laberintos": [edicion.ficha(laberinto) for laberinto in Laberinto.objects.all()]}


@ruta("GET", "DELETE")
def laberinto(request: HttpRequest, clave: str) -> Mensaje | HttpResponse:
    if request.method == "DELETE":
        edicion.quitar(clave, _cuerpo(request, Version).version)
        return {}
    guardado = Laberinto.objects.filter(clave=clave).first()
    if guardado is None:
        raise ErrorDeJuego("laberinto_desconocido", "Ese laberinto ya no existe.", 404)
    nombre = f"{identificador(guardado.nombre) or guardado.clave}.laberinto.json"
    return HttpResponse(
        archivos.exportar_uno(guardado),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, nombre)},
    )


@ruta("POST")
def analizar(request: HttpRequest) -> Mensaje:
    return edicion.analizar(edicion.validar(_cuerpo(request, Borrador).laberinto))


@ruta("POST")
def probar(request: HttpRequest) -> Mensaje:
    prueba = _cuerpo(request, Prueba)
    return edicion.probar(edicion.validar(prueba.laberinto), prueba.jugadas, con_pista=prueba.pista)


@subida(imagenes.MAXIMO_DE_BYTES, puede_editar)
@ruta("POST")
def subir(request: HttpRequest) -> Mensaje:
    archivo = _archivo(request)
    imagenes.exigir_tamano(archivo.size or 0)
    return {"imagen": edicion.subir(archivo.read())}


@subida(MAXIMO_DE_BYTES, puede_editar)
@ruta("POST")
def importar(request: HttpRequest) -> Mensaje:
    archivo = _archivo(request)
    try:
        exigir_tamano(archivo.size or 0)
    except Ilegible as error:
        raise ErrorDeJuego("laberinto_invalido", str(error), 413) from None
    return procesar(archivo, _importar)


def _importar(contenido: bytes, avisar: aparte.Aviso) -> Mensaje:
    try:
        return edicion.importar(contenido)
    except OperationalError as error:
        raise base_no_disponible(error) from None


def _cuerpo(request: HttpRequest, forma: type[M]) -> M:
    try:
        return forma.model_validate_json(request.body)
    except RequestDataTooBig:
        raise ErrorDeJuego(
            "laberinto_invalido", "El laberinto pasa de 2,5 MB. Acorta sus textos.", 413
        ) from None
    except ValidationError:
        raise ErrorDeJuego(
            "mensaje_invalido", "No se entiende la petición. Recarga el editor."
        ) from None


def _archivo(request: HttpRequest) -> UploadedFile:
    if "archivo" not in request.FILES:
        raise ErrorDeJuego("mensaje_invalido", "Falta el archivo. Elige uno.")
    return request.FILES.getlist("archivo")[0]
