import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import include, path


def _fallar(request):
    raise RuntimeError("detalle interno")


def _prohibir(request):
    raise PermissionDenied


urlpatterns = [
    path("falla", _fallar),
    path("prohibida", _prohibir),
    path("api/falla", _fallar),
    path("api/prohibida", _prohibir),
    path("", include("pokebatalla.urls")),
]
pytestmark = pytest.mark.django_db


@pytest.fixture
def cliente(settings):
    settings.ROOT_URLCONF = type("Rutas", (), {"urlpatterns": urlpatterns})
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


@pytest.mark.parametrize(
    ("metodo", "ruta", "cabeceras", "estado", "texto"),
    [
        ("get", "/nada", {}, 404, "Aquí no hay nada"),
        ("get", "/prohibida", {}, 403, "No tienes permiso"),
        ("get", "/falla", {}, 500, "El servidor tropezó"),
        ("post", "/admin/login/", {}, 403, "El formulario caducó"),
        ("get", "/", {"host": "ajeno.invalid"}, 400, "POKEBATALLA_HOSTS"),
    ],
)
def test_cada_pagina_de_error_se_explica_en_espanol(
    cliente, metodo, ruta, cabeceras, estado, texto
):
    respuesta = getattr(cliente, metodo)(ruta, headers=cabeceras)
    assert respuesta.status_code == estado
    assert texto in respuesta.text
    assert "Ir al inicio" in respuesta.text
    assert "detalle interno" not in respuesta.text


@pytest.mark.parametrize(
    ("metodo", "ruta", "cabeceras", "estado", "codigo"),
    [
        ("get", "/api/", {}, 404, "no_encontrado"),
        ("get", "/api/nada", {}, 404, "no_encontrado"),
        ("post", "/api/sesion/", {}, 404, "no_encontrado"),
        ("put", "/api/sesion", {}, 405, "metodo_no_permitido"),
        ("get", "/api/prohibida", {}, 403, "sin_permiso"),
        ("get", "/api/falla", {}, 500, "error_interno"),
        ("get", "/api/sesion", {"host": "ajeno.invalid"}, 400, "mensaje_invalido"),
        ("get", "/api/sesion", {}, 401, "sin_sesion"),
    ],
)
def test_bajo_api_todo_error_es_json(cliente, metodo, ruta, cabeceras, estado, codigo):
    respuesta = getattr(cliente, metodo)(ruta, headers=cabeceras)
    assert (respuesta.status_code, respuesta.json()["error"]) == (estado, codigo)
    assert set(respuesta.json()) == {"error", "mensaje"}


async def test_un_metodo_equivocado_nombra_los_validos_tambien_bajo_asgi(async_client):
    respuesta = await async_client.put("/api/sesion")
    assert "Usa: DELETE, GET, POST." in respuesta.json()["mensaje"]
    assert "POST" in respuesta["Allow"]


def test_la_politica_de_contenido_no_alcanza_al_admin_ni_a_la_documentacion_de_la_api(client):
    portada = client.get("/").text
    assert "Content-Security-Policy" in portada and "script-src 'self';" in portada
    for ruta in ("/admin/login/", "/api/docs"):
        respuesta = client.get(ruta)
        assert respuesta.status_code == 200
        assert "Content-Security-Policy" not in respuesta.text + str(respuesta.headers)
