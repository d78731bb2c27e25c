"""The pages as the server writes them, the HTTP routes and the admin."""

import pytest
from django.test import Client

from aulas.models import Alumno, Grupo
from entrenadores.models import Entrenador
from tests.apoyo.archivos import crear_entrenador
from torneos import inscripciones, organizacion

TRAMPA = "<img src=x onerror=alert(1)>"


@pytest.fixture
def torneo(catalogo):
    ana, luis = crear_entrenador("ana"), crear_entrenador("luis")
    creado = organizacion.crear(ana.pk, TRAMPA)
    for cuenta in (ana, luis):
        inscripciones.unirse(cuenta.pk, creado.pk)
    return creado


def con_token(client, usuario):
    sesion = client.post("/api/sesion", {"usuario": usuario, "clave": "1234"}, "application/json")
    return {"Authorization": f"Bearer {sesion.json()['token']}"}


def test_el_nombre_es_texto_en_cada_pagina_y_uno_cancelado_sale_de_la_lista(client, torneo):
    for ruta in ("/torneos/", torneo.get_absolute_url()):
        pagina = client.get(ruta).text
        assert "&lt;img src=x" in pagina and TRAMPA not in pagina

    organizacion.cancelar(torneo.organizador_id, torneo.pk)

    assert "&lt;img" not in client.get("/torneos/").text
    assert [client.get(f"/torneos/{id}/").status_code for id in (999, 10**30)] == [404, 404]


def test_por_http_solo_dirige_quien_organiza_y_cada_peticion_actua_una_vez(client, torneo):
    ruta, ana, luis = (
        f"/api/torneos/{torneo.pk}",
        con_token(client, "ana"),
        con_token(client, "luis"),
    )

    def mandar(que, quien, **cuerpo):
        return client.post(f"{ruta}/{que}", cuerpo, "application/json", headers=quien)

    assert [client.get(ruta, headers=h).json()["diriges"] for h in ({}, luis, ana)] == [0, 0, 1]
    campos = {"usuario": "luis", "nombre": "x", "cruce": 1, "ganador": "ana"}
    for que in ("iniciar", "cancelar", "renombrar", "expulsar", "readmitir", "corregir"):
        assert [mandar(que, quien, **campos).status_code for quien in ({}, luis)] in (
            [401, 403],
            [403, 403],
        )
    una_vez = {**ana, "Idempotency-Key": "k"}
    assert [mandar("iniciar", una_vez).json()["estado"] for _ in range(2)] == ["en_curso"] * 2
    assert mandar("iniciar", ana).json()["error"] == "torneo_empezado"
    assert mandar("expulsar", ana, usuario="luis").json()["inscritos"] == 1
    assert mandar("readmitir", ana, usuario="luis").json()["inscritos"] == 2
    assert mandar("corregir", ana, **campos).json()["error"] == "cruce_desconocido"
    assert mandar("volar", ana).status_code == 422
    assert client.get(f"/api/torneos/{10**30}").json()["error"] == "torneo_desconocido"


def test_un_alumno_silenciado_no_habla_por_el_nombre_de_su_torneo(client, torneo):
    grupo = Grupo.objects.create(nombre="A", plegado="a", codigo="ABCDEF")
    Alumno.objects.create(entrenador=torneo.organizador, grupo=grupo, silenciado=True)
    ruta, ana = f"/api/torneos/{torneo.pk}/renombrar", con_token(client, "ana")

    respuesta = client.post(ruta, {"nombre": "x"}, "application/json", headers=ana)

    assert respuesta.json()["error"] == "silenciado"


def test_con_la_sesion_de_la_pagina_hace_falta_su_clave_csrf(torneo):
    navegador = Client(enforce_csrf_checks=True)
    navegador.force_login(torneo.organizador)
    csrf = navegador.cookies["csrftoken"] = "c" * 32
    ruta = f"/api/torneos/{torneo.pk}/iniciar"

    assert navegador.post(ruta).status_code == 403
    assert navegador.post(ruta, headers={"X-CSRFToken": csrf}).json()["estado"] == "en_curso"


def test_el_admin_los_muestra_y_solo_borra_los_cerrados(client, torneo):
    client.force_login(Entrenador.objects.create(username="raiz", is_staff=True, is_superuser=True))
    ficha = f"/admin/torneos/torneo/{torneo.pk}"

    assert "1.º ana" in client.get(f"{ficha}/change/").text
    assert "sigue abierto" in client.post(f"{ficha}/delete/", {"post": "yes"}).text
    organizacion.cancelar(torneo.organizador_id, torneo.pk)
    client.post(f"{ficha}/delete/", {"post": "yes"})
    assert client.get(torneo.get_absolute_url()).status_code == 404
