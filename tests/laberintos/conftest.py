import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from playwright.sync_api import expect

from entrenadores import cuentas
from entrenadores.models import Entrenador
from nucleo.archivos import importar_contenido
from nucleo.bd import sql
from pokebatalla.carpeta import CATALOGO
from tests.apoyo.navegador import ESCRITORIO
from tests.laberintos.apoyo import Autor, Jugador


@pytest.fixture(autouse=True)
def carpeta(settings, tmp_path):
    settings.DATOS = tmp_path
    return tmp_path


@pytest.fixture
def de_serie(db):
    informe = importar_contenido((CATALOGO / "laberintos.dat").read_bytes())
    assert (informe.problemas, informe.avisos, len(informe.altas)) == ([], [], 3)


@pytest.fixture
def jugador(de_serie):
    def entrar(usuario):
        credencial = cuentas.comprobar(usuario, "1234", "127.0.0.1")
        with sql.transaccion():
            token = cuentas.entrar(credencial, de_consola=False).token
        cliente = Client(headers={"Authorization": f"Bearer {token}"})

        def pedir(metodo, ruta, cabeceras):
            respuesta = cliente.generic(metodo, f"/api/{ruta}", headers=cabeceras)
            return respuesta.status_code, respuesta.json()

        return Jugador(pedir)

    return entrar


@pytest.fixture
def ana(jugador):
    return jugador("ana")


@pytest.fixture
def autor(de_serie):
    def entrar(usuario):
        cliente = Client()
        cuenta = Entrenador.objects.create(username=usuario, is_staff=True)
        cuenta.user_permissions.add(Permission.objects.get(codename="change_laberinto"))
        cliente.force_login(cuenta)
        return Autor(cliente)

    return entrar


@pytest.fixture
def juan(autor):
    return autor("juan")


@pytest.fixture
def editor(abrir_pagina, live_server, autor):
    def abrir(usuario="juan", tamano=ESCRITORIO):
        pagina = abrir_pagina(tamano, reduced_motion="reduce")
        sesion = autor(usuario).cliente.cookies["sessionid"].value
        pagina.context.add_cookies([{"name": "sessionid", "value": sesion, "url": live_server.url}])
        pagina.goto(f"{live_server.url}/laberintos/editor/")
        expect(pagina.get_by_role("button", name="Ejemplo", exact=True)).to_be_visible()
        return pagina

    return abrir
