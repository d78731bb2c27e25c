"""Who may open a teacher's page: signing in, and the guards that every other view goes behind."""

import functools
from collections.abc import Callable
from typing import Any

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from aulas import grupos
from entrenadores import cuentas
from entrenadores.cola import CLAVES
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.bd.sql import AVERIAS
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.nombres import citar, limpiar, plegar
from nucleo.web import sesion

Vista = Callable[..., HttpResponse]
SEGUNDOS_DE_SESION = 12 * 3600  # A classroom's computer is left signed in.


def docente_de(request: HttpRequest) -> Entrenador:
    assert isinstance(request.user, Entrenador)
    return request.user


def para_docentes(vista: Vista) -> Vista:
    """No browser or proxy may keep these pages: they hold real names."""

    @never_cache
    @functools.wraps(vista)
    def guardada(request: HttpRequest, **argumentos: Any) -> HttpResponse:
        if not (request.user.is_authenticated and grupos.es_docente(request.user)):
            vuelta = request.get_full_path() if request.method == "GET" else reverse("aulas:indice")
            return redirect_to_login(vuelta, reverse("aulas:entrar"))
        try:
            with sesion.exigida(request, grupos.es_docente):
                return vista(request, **argumentos)
        except ErrorDeJuego as error:
            return _pagina_de_error(request, error)
        except AVERIAS as error:
            return _pagina_de_error(request, base_no_disponible(error))

    return guardada


def para_su_grupo(vista: Vista) -> Vista:
    """The view gets the group. Another teacher's is a 404, like one that does not exist."""

    @para_docentes
    @functools.wraps(vista)
    def guardada(request: HttpRequest, grupo_id: int, **argumentos: Any) -> HttpResponse:
        grupo = get_object_or_404(grupos.de(docente_de(request)), pk=grupo_id)
        with sesion.exigida(request, functools.partial(_lleva, grupo.pk)):
            return vista(request, grupo, **argumentos)

    return guardada


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def entrar(request: HttpRequest) -> HttpResponse:
    usuario, destino = request.POST.get("usuario", ""), request.GET.get("next", "")
    contexto = {"usuario": usuario}
    if request.method != "POST":
        return render(request, "aulas/entrar.html", contexto)
    try:
        cuenta = _comprobar(usuario, request.POST.get("clave", ""), request.META["REMOTE_ADDR"])
    except ErrorDeJuego as error:
        contexto["error"] = error.mensaje
        return render(request, "aulas/entrar.html", contexto, status=error.estado)
    with sql.transaccion():
        auth.login(request, cuenta)
    request.session.set_expiry(SEGUNDOS_DE_SESION)
    propio = url_has_allowed_host_and_scheme(destino, None) and destino.startswith("/")
    return redirect(destino if propio else reverse("aulas:indice"))


@require_POST
def salir(request: HttpRequest) -> HttpResponse:
    with sql.transaccion():
        auth.logout(request)
    return redirect("aulas:entrar")


def _lleva(grupo_id: int, cuenta: Entrenador) -> bool:
    return grupos.de(cuenta).filter(pk=grupo_id).exists()


def _comprobar(usuario: str, clave: str, direccion: str) -> Entrenador:
    cuenta = cuentas.por_su_nombre(plegar(limpiar(usuario)))
    if cuenta is None or not grupos.es_docente(cuenta):
        raise ErrorDeJuego(
            "sin_permiso", f"{citar(usuario)} no es la cuenta de un docente. Revisa el nombre.", 403
        )
    with CLAVES.turno(cuenta.username, direccion):
        cuentas.comprobar(cuenta.username, clave, direccion)
    return cuenta


def _pagina_de_error(request: HttpRequest, error: ErrorDeJuego) -> HttpResponse:
    contexto = {
        "estado": error.estado,
        "titulo": "No se pudo",
        "mensaje": error.mensaje,
        "salida": reverse("aulas:indice"),
        "rotulo_de_salida": "Ir a mis grupos",
    }
    return render(request, "nucleo/error.html", contexto, status=error.estado)
