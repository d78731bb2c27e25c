"""A classroom's server, from another machine: students on plain http, and teachers on HTTPS.

The other machine is this one by the name `aula.test`, which the server takes for remote.
"""

import json
import re
import socket
import ssl
import sys
from urllib.parse import urlsplit

import pytest
from django.test import Client
from playwright.sync_api import expect

from nucleo.direcciones import Escucha
from pokebatalla.lanzador import ficha
from tests.apoyo.archivos import crear_entrenador
from tests.apoyo.cluster import Cluster, Jugador, exigir_registro_limpio
from tests.apoyo.jugar import EnNavegador
from tests.apoyo.navegador import EN_EL_AULA, TELEFONO, barreras
from tests.fallos.banco import pedir_http

pytestmark = pytest.mark.lento(2)


@pytest.fixture(scope="module")
def aula():
    entorno = {"POKEBATALLA_HOSTS": EN_EL_AULA}
    with Cluster(argumentos=["--host", "0.0.0.0"], entorno=entorno) as cluster:
        assert cluster.orden("docente", "marta", entrada="tiza\ntiza\n").returncode == 0
        cluster.seguras = [nodo.https for nodo in cluster.ficha.nodos]
        yield cluster
        exigir_registro_limpio(cluster)


def de_fuera(url):
    return url.replace("127.0.0.1", EN_EL_AULA)


def enchufe_de_fuera(aula, url):
    opciones = {"sock": socket.create_connection(("127.0.0.1", urlsplit(url).port))}
    if url in aula.seguras:
        contexto = ssl.create_default_context(cafile=aula.carpeta / "tls" / "certificado.pem")
        opciones |= {"ssl": contexto, "server_hostname": "localhost"}
    aula.abiertos.append(Jugador(de_fuera(url), **opciones))
    return aula.abiertos[-1]


def test_por_el_enchufe_un_docente_solo_entra_con_https_y_se_queda_en_https(aula):
    primero = urlsplit(aula.urls[0]).port
    nodos = json.loads((aula.carpeta / ficha.NOMBRE).read_bytes())["nodos"]
    assert [n["https"] for n in nodos] == [f"https://127.0.0.1:{primero + n}" for n in (2, 3)]
    llano, seguro = (enchufe_de_fuera(aula, urls[1]) for urls in (aula.urls, aula.seguras))

    assert seguro.entrar("conectar marta tiza")["nodos"] == list(map(de_fuera, aula.seguras))

    for orden in ("conectar marta tiza", 'conectar marta ""', f"reanudar {seguro.token}"):
        negativa = llano.pedir(orden)
        assert negativa["error"] == "https_requerido"
        assert negativa["mensaje"].endswith(de_fuera(aula.seguras[1]))
    assert seguro("perfil")["usuario"] == "marta"
    assert aula.jugador(0, "marta", "tiza").usuario == "marta"  # At the server's own keyboard.


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on all of 127.0.0.0/8")
def test_una_direccion_que_el_equipo_no_tenia_al_arrancar_se_atiende(aula):
    assert pedir_http(aula.urls[0].replace("127.0.0.1", "127.0.0.9"), "GET", "/jugar/")[0] == 200
    assert pedir_http(aula.urls[0], "GET", "/", cabeceras={"Host": "192.0.2.77"})[0] == 400


@pytest.mark.largo
def test_una_clase_desde_otros_equipos(aula, abrir_pagina):
    llana, segura = de_fuera(aula.urls[0]), de_fuera(aula.seguras[0])
    profe, tableta = abrir_pagina(ignore_https_errors=True), abrir_pagina(TELEFONO)
    profe.tolerados = tableta.tolerados = ["status of 40", "Cross-Origin-Opener-Policy"]
    en_claro = []
    profe.on("request", lambda p: p.url.startswith("http:") and en_claro.append(p))

    # The teacher is sent to HTTPS, and nothing of hers goes over plain http afterwards.
    profe.goto(f"{llana}/aulas/")
    assert profe.url.startswith(f"{segura}/aulas/entrar/")
    profe.locator("main").get_by_label("Usuario").fill("marta")
    profe.locator("main").get_by_label("Clave").fill("tiza")
    profe.keyboard.press("Enter")
    profe.get_by_label("Tu primer grupo").fill("3 A")
    profe.keyboard.press("Enter")
    profe.locator("textarea").fill("Olga Quesada")
    profe.get_by_role("button", name="Ver cómo queda").click()
    profe.get_by_role("button", name=re.compile("Crear")).click()
    enlace = profe.locator(".carne").get_attribute("data-enlace")
    usuario, clave = profe.locator(".carne dd").all_text_contents()
    assert enlace.startswith(f"{llana}/jugar/")
    profe.reload()  # No other page can show that password.
    expect(profe.locator(".carne dd")).to_have_text([usuario, clave])
    profe.get_by_role("link", name="La red", exact=True).click()
    prueba = profe.locator("#prueba").text_content()
    assert barreras(profe) == []
    profe.goto(f"{llana}/jugar/")
    EnNavegador(profe, llana).firmar("marta", "tiza")
    expect(profe.locator("#fallo-de-entrada")).to_contain_text(segura)
    assert not [
        p for p in en_claro if re.search("tiza|sessionid", f"{p.all_headers()}{p.post_data}")
    ]

    # Leaving her pages leaves the game too.
    EnNavegador(profe, segura).entrar("marta", clave="tiza")
    profe.goto(f"{segura}/aulas/")
    profe.get_by_role("button", name="Salir").click()
    expect(profe.locator("main").get_by_label("Clave")).to_be_visible()
    profe.goto(f"{segura}/")
    expect(profe.locator("[data-cuenta]")).to_have_text("Entrar")

    # Her test of the network signs nobody in.
    tableta.goto(prueba)
    expect(tableta.get_by_text("El juego conecta con")).to_have_count(2)
    expect(tableta.locator("[data-cuenta]")).to_have_text("Entrar")

    # A card whose reply is lost, even to a reload, signs in.
    def perder_la_respuesta(ruta):
        cabeceras = {"Idempotency-Key": ruta.request.headers["idempotency-key"]}
        cuerpo = ruta.request.post_data_json
        assert (
            pedir_http(aula.urls[0], "POST", "/api/tarjeta", cuerpo, cabeceras=cabeceras)[0] == 200
        )
        ruta.fulfill(status=500)

    tableta.tolerados.append("status of 500")
    tableta.route("**/api/tarjeta", perder_la_respuesta, times=1)
    fallo, forma = tableta.locator("#fallo-de-entrada"), tableta.locator("#forma-de-entrada")
    tableta.goto(enlace)
    expect(fallo).to_be_visible()
    tableta.goto(prueba), tableta.goto(enlace)
    expect(tableta.locator("#nombre")).to_have_text(usuario)

    # From the history, it asks for the password.
    tableta.goto(prueba)
    tableta.get_by_role("button", name="Salir").click()
    expect(tableta.locator("[data-cuenta]")).to_have_text("Entrar")
    tableta.goto(enlace)
    expect(fallo).to_contain_text("ya se usó")
    expect(forma.get_by_label("Usuario")).to_have_value(usuario)
    expect(forma.get_by_label("Clave")).to_be_focused()
    tableta.keyboard.type(f"{clave}\n")
    expect(tableta.locator("#nombre")).to_have_text(usuario)

    # Signed out from elsewhere, she is told why, and is not asked to make up a name.
    aula.sql("UPDATE entrenadores_entrenador SET password = '!' WHERE username = ?", usuario)
    expect(fallo).to_contain_text("cambió la clave")
    for modo, dicho in (("abierta", "Inventa un usuario"), ("cerrada", "no se crean cuentas")):
        aula.sql("INSERT OR REPLACE INTO aulas_inscripcion (id, modo) VALUES (1, ?)", modo)
        expect(tableta.locator("#entrada header")).to_contain_text(dicho)
    expect(tableta.locator("#entrar")).to_have_text("Entrar")


@pytest.mark.parametrize(
    "de_fuera",
    [{"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}],
    ids=["directo", "por_un_proxy_sin_declarar"],
)
@pytest.mark.parametrize("papel", ["docente", "is_staff", "is_superuser"])
def test_en_claro_no_vale_ninguna_sesion_del_personal(marta, settings, de_fuera, papel):
    cuenta = marta.cuenta if papel == "docente" else crear_entrenador("jefa", **{papel: True})
    credenciales = {"usuario": cuenta.username, "clave": "1234"}
    cliente = Client(HTTP_HOST="localhost:8000", **de_fuera)
    cliente.force_login(cuenta)
    token = cliente.post("/api/sesion", credenciales, "application/json", secure=True).json()[
        "token"
    ]

    negativas = (
        cliente.post("/api/sesion", credenciales, "application/json"),
        cliente.get("/api/sesion", headers={"Authorization": f"Bearer {token}"}),
    )
    assert {(r.status_code, r.json()["error"]) for r in negativas} == {(403, "https_requerido")}
    assert not cliente.get("/torneos/").wsgi_request.user.is_authenticated
    assert cliente.get("/torneos/", secure=True).wsgi_request.user == cuenta
    for ruta in ("/aulas/1/?a=b", "/admin", "/admin/login/", "/laberintos/editor/api/importar"):
        settings.ESCUCHA = Escucha("0.0.0.0", 8000)
        assert "necesitan HTTPS" in cliente.get(ruta).content.decode()
        settings.ESCUCHA = Escucha("0.0.0.0", 8000, 8002)
        desvio = cliente.post(ruta, credenciales)
        assert (desvio.status_code, desvio["Location"]) == (303, f"https://localhost:8002{ruta}")


def test_un_proxy_declarado_cuenta_como_https_si_dice_que_lo_es():
    with Cluster(nodos=1, entorno={"POKEBATALLA_PROXY": "1"}) as cluster:
        cluster.jugador(0, "jefa")
        cluster.sql("UPDATE entrenadores_entrenador SET is_staff = TRUE")
        for esquema, error, estado in (("https", None, 200), ("http", "https_requerido", 303)):
            cabeceras = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": esquema}
            enchufe = cluster.visitante(additional_headers=cabeceras)
            assert enchufe.pedir("conectar jefa 1234").get("error") == error
            pagina = pedir_http(cluster.urls[0], "GET", "/admin/login/", cabeceras=cabeceras)
            assert pagina[0] == estado
