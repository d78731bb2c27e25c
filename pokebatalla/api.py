"""The HTTP API under `/api/`: signing in, and each game's routes."""

from contextlib import suppress
from functools import partial

from django.contrib.auth import logout
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

import aulas.bots.api
import duelos.api
import laberintos.api
import taller.web.api
import torneos.web.api
from aulas import inscripcion, tarjetas
from entrenadores import cuentas, vigencia
from entrenadores.api import ErrorDeApi, Portador, entrenador_de, respuesta_de_error, token_de
from entrenadores.cola import CLAVES
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.bd.sql import AVERIAS
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.nombres import plegar
from nucleo.web.canal import Canal

api = NinjaAPI(title="Pokebatalla", version="1", auth=Portador(), urls_namespace="api")
api.add_router("", laberintos.api.router)
api.add_router("", duelos.api.router)
api.add_router("", taller.web.api.router)
api.add_router("", aulas.bots.api.router)
api.add_router("", torneos.web.api.router)


class Credenciales(Schema):
    usuario: str
    clave: str
    codigo: str | None = None


class Tarjeta(Schema):
    tarjeta: str


class SinEntrar(ErrorDeApi):
    usuario: str | None = None  # With `tarjeta_usada`.


class Inscripcion(Schema):
    inscripcion: inscripcion.Modo


class Cuenta(Schema):
    usuario: str
    monedas: int
    rotulo: str = ""


class SesionAbierta(Cuenta):
    nueva: bool
    token: str


@api.post("/sesion", auth=None, response={200: SesionAbierta, 401: ErrorDeApi}, tags=["sesión"])
def abrir_sesion(request: HttpRequest, credenciales: Credenciales) -> Datos:
    """Inicia sesión, o crea la cuenta si no existe. No cierra la sesión de la consola.

    Con el `codigo` de un grupo, la cuenta entra en él.
    """

    def intentar() -> Datos:
        direccion = request.META.get("REMOTE_ADDR", "")
        with CLAVES.turno(credenciales.usuario, direccion):
            credencial = cuentas.comprobar(
                *(credenciales.usuario, credenciales.clave, direccion, credenciales.codigo or ""),
                canal=Canal.de(request),
            )
        entrada = sql.escribir(partial(cuentas.entrar, credencial, de_consola=False), de=())
        return {**_cuenta(entrada.entrenador), "nueva": entrada.nueva, "token": entrada.token}

    with suppress(cuentas.CredencialCaducada):
        return intentar()
    return intentar()


@api.get("/canal", auth=None, response={204: None, 403: ErrorDeApi}, tags=["sesión"])
def revisar_canal(request: HttpRequest, usuario: str) -> HttpResponse:
    """Antes de enviar una clave por http: rechaza a quien solo puede entrar por HTTPS."""
    cuentas.exigir_cifrado(cuentas.por_su_nombre(plegar(usuario)), Canal.de(request))
    return HttpResponse(status=204)


@api.post("/tarjeta", auth=None, response={200: SesionAbierta, 401: SinEntrar}, tags=["sesión"])
def entrar_con_tarjeta(request: HttpRequest, cuerpo: Tarjeta) -> Datos | HttpResponse:
    """Inicia sesión, una sola vez, con el secreto del código QR de la tarjeta de un alumno.

    Si se pierde la respuesta, repite la petición con la misma `Idempotency-Key`.
    """
    entrar = partial(tarjetas.entrar, cuerpo.tarjeta, request.headers.get("Idempotency-Key"))
    try:
        entrada = sql.escribir(entrar, de=())
    except tarjetas.TarjetaUsada as usada:
        negativa = {"error": usada.codigo, "mensaje": usada.mensaje, "usuario": usada.usuario}
        return JsonResponse(negativa, status=usada.estado)
    return {**_cuenta(entrada.entrenador), "nueva": False, "token": entrada.token}


@api.get("/inscripcion", auth=None, response=Inscripcion, tags=["sesión"])
def ver_inscripcion(request: HttpRequest) -> Datos:
    """Dice quién puede crear una cuenta."""
    return {"inscripcion": inscripcion.vigente()}


@api.get("/sesion", response={200: Cuenta, 401: ErrorDeApi}, tags=["sesión"])
def ver_sesion(request: HttpRequest) -> Datos:
    """Dice de quién es el token."""
    return _cuenta(entrenador_de(request))


def _con_sesion_de_admin(request: HttpRequest) -> bool:
    """It needs no CSRF token: another site's page cannot send a DELETE."""
    return request.user.is_authenticated


@api.delete(
    "/sesion",
    auth=[Portador(), _con_sesion_de_admin],
    response={204: None, 401: ErrorDeApi},
    tags=["sesión"],
)
def cerrar_sesion(request: HttpRequest) -> HttpResponse:
    """Anula el token y, en un navegador, cierra también la sesión de administrador."""

    def cerrar() -> None:
        cuentas.revocar(token_de(request))
        logout(request)

    cuenta = getattr(request, "auth", None)
    sql.escribir(cerrar, de=[cuenta.pk] if isinstance(cuenta, Entrenador) else ())
    return HttpResponse(status=204)


def _cuenta(entrenador: Entrenador) -> Datos:
    return {
        "usuario": entrenador.username,
        "rotulo": entrenador.get_full_name(),
        "monedas": entrenador.monedas,
    }


def _traducir(error: Exception, token: str) -> ErrorDeJuego:
    match error:
        case AuthenticationError() | ErrorDeJuego(codigo=vigencia.SESION_ANULADA) if token:
            return ErrorDeJuego("sin_sesion", cuentas.por_que_no_vale(token), 401)
        case ErrorDeJuego():
            return error
        case AuthenticationError():
            return ErrorDeJuego(
                "sin_sesion",
                "Falta el token. Pide uno con POST /api/sesion y envíalo en la "
                "cabecera Authorization: Bearer.",
                401,
            )
        case ValidationError():
            campos = ", ".join(dict.fromkeys(str(e["loc"][-1]) for e in error.errors))
            return ErrorDeJuego(
                "argumentos_invalidos", f"Falta o no es válido: {campos}. Mira /api/docs.", 422
            )
        case Http404():
            return ErrorDeJuego("no_encontrado", "Eso no existe. Mira /api/docs.", 404)
        case HttpError(status_code=403):
            return ErrorDeJuego("sin_permiso", "No tienes permiso. Entra de nuevo y repite.", 403)
        case HttpError():
            return ErrorDeJuego(
                "mensaje_invalido", "No se entiende la petición: envía JSON.", error.status_code
            )
    return base_no_disponible(error)


def _responder(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    return respuesta_de_error(_traducir(error, token_de(request)))


for _clase in (
    ErrorDeJuego,
    AuthenticationError,
    ValidationError,
    Http404,
    HttpError,
    *AVERIAS,
):
    api.add_exception_handler(_clase, _responder)
