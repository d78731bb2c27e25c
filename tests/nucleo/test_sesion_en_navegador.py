"""The sign-in dialog and `api()`, in Chromium."""

import pytest
from playwright.sync_api import expect

from entrenadores.models import Acceso, Entrenador

LLAMAR = """async ([ruta, opciones]) => {
  const { api } = await import("/static/nucleo/sesion.js");
  return api(ruta, opciones).catch(({ error, mensaje }) => ({ lanzado: error, mensaje }));
}"""


@pytest.fixture
def pagina(abrir_pagina, live_server):
    pagina = abrir_pagina(reduced_motion="reduce")
    pagina.goto(f"{live_server.url}/clasificacion/")
    return pagina


def rellenar(pagina, usuario, clave):
    pagina.get_by_label("Usuario").fill(usuario)
    pagina.get_by_label("Clave").fill(clave)
    pagina.keyboard.press("Enter")


def entrar(pagina, usuario="ana", clave="1234"):
    pagina.get_by_role("button", name="Entrar", exact=True).click()
    rellenar(pagina, usuario, clave)
    expect(pagina.get_by_role("button", name="Salir")).to_be_visible()


def test_entrar_avisa_de_la_cuenta_nueva_dura_tras_recargar_y_salir_anula_el_token(pagina):
    entrar(pagina, "José")
    expect(pagina.locator("#avisos")).to_contain_text("Cuenta nueva creada: José")
    pagina.reload()
    expect(pagina.locator(".cuenta")).to_contain_text("José100 monedas")
    expect(pagina.get_by_role("row", name="José Tú")).to_be_visible()
    with pagina.expect_response(lambda respuesta: respuesta.request.method == "DELETE"):
        pagina.get_by_role("button", name="Salir").click()
    assert not Acceso.objects.exists()
    entrar(pagina, "jose")
    expect(pagina.locator("#avisos")).to_contain_text("Hola de nuevo, José")


def test_una_clave_incorrecta_se_explica_sin_cerrar_el_dialogo(pagina):
    Entrenador.objects.create_user("ana", password="1234")
    pagina.get_by_role("button", name="Entrar", exact=True).click()
    rellenar(pagina, "ana", "otra")
    expect(pagina.get_by_role("alert")).to_contain_text("Esa no es la clave de ana")
    expect(pagina.get_by_label("Clave")).to_be_focused()
    pagina.errores.clear()


def test_un_fallo_de_red_se_reintenta_con_la_misma_clave_unica(pagina):
    entrar(pagina)
    cabeceras = []

    def fallar_una_de_cada_dos(ruta):
        cabeceras.append(ruta.request.headers)
        ruta.abort() if len(cabeceras) % 2 else ruta.fulfill(json={"hecho": True})

    pagina.route("**/api/algo", fallar_una_de_cada_dos)
    for _ in range(2):
        assert pagina.evaluate(LLAMAR, ["algo", {"metodo": "POST"}]) == {"hecho": True}
    claves = [cabecera["idempotency-key"] for cabecera in cabeceras]
    assert claves[0] == claves[1] != claves[2] == claves[3]
    assert all(cabecera["authorization"].startswith("Bearer ") for cabecera in cabeceras)
    pagina.errores.clear()


def test_con_el_token_muerto_se_pide_entrar_y_la_llamada_sigue_solo_con_la_misma_cuenta(pagina):
    entrar(pagina)
    Acceso.objects.all().delete()
    pagina.evaluate(f"() => {{ window.pendiente = ({LLAMAR})(['sesion', {{}}]) }}")
    expect(pagina.get_by_role("dialog")).to_be_visible()
    rellenar(pagina, "ana", "1234")
    assert pagina.evaluate("pendiente") == {"usuario": "ana", "rotulo": "ana", "monedas": 100}

    Acceso.objects.all().delete()
    pagina.evaluate(f"() => {{ window.pendiente = ({LLAMAR})(['sesion', {{}}]) }}")
    rellenar(pagina, "luis", "1234")
    assert pagina.evaluate("pendiente").get("lanzado") == "sin_sesion"
    pagina.errores.clear()


def test_quien_cierra_el_dialogo_recibe_sin_sesion(pagina):
    pagina.evaluate(f"() => {{ window.pendiente = ({LLAMAR})(['sesion', {{}}]) }}")
    pagina.get_by_role("button", name="Cancelar").click()
    assert pagina.evaluate("pendiente")["lanzado"] == "sin_sesion"


@pytest.mark.parametrize("donde", ["juego", "juego_con_el_token_muerto", "editor", "admin"])
def test_salir_cierra_la_sesion_del_juego_y_la_de_administrador(pagina, live_server, client, donde):
    client.force_login(Entrenador.objects.create_superuser("profe", password="1234"))
    galleta = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    pagina.context.add_cookies([{**galleta, "url": live_server.url}])
    entrar(pagina, "profe")
    if donde == "editor":
        pagina.goto(f"{live_server.url}/laberintos/editor/")
        expect(pagina.locator("#guardado")).to_have_text("Todo guardado")
    elif donde == "juego_con_el_token_muerto":
        Acceso.objects.all().delete()
    elif donde == "admin":
        pagina.goto(f"{live_server.url}/admin/")
    with pagina.expect_response(lambda respuesta: respuesta.request.method == "DELETE"):
        pagina.get_by_role("button", name="Cerrar sesión" if donde == "admin" else "Salir").click()
    expect(pagina.get_by_role("button", name="Entrar", exact=True)).to_be_visible()
    assert not Acceso.objects.exists()
    pagina.goto(f"{live_server.url}/laberintos/editor/")
    assert "/admin/login/" in pagina.url


def test_a_un_navegador_demasiado_antiguo_se_le_dice_eso_y_no_que_falta_la_red(pagina):
    expect(pagina.get_by_text("demasiado antiguo")).to_be_hidden()
    pagina.add_init_script("delete AbortSignal.timeout")
    pagina.reload()
    expect(pagina.get_by_text("demasiado antiguo")).to_be_visible(timeout=3000)
    pagina.get_by_role("button", name="Entrar", exact=True).click()
    rellenar(pagina, "ana", "1234")
    expect(pagina.get_by_role("dialog").get_by_role("alert")).to_contain_text("Chrome 111")
