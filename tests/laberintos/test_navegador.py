"""The editor and the player's app, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from entrenadores.models import Entrenador, Logro
from laberintos import edicion
from laberintos.models import Laberinto
from tests.apoyo.cluster import esperar_a
from tests.apoyo.navegador import ESCRITORIO, TELEFONO
from tests.laberintos.apoyo import TRAMPA, celda, foto
from tests.laberintos.pantalla import (
    entrar,
    guardado,
    jugar,
    perder_la_respuesta,
    pulsar,
    sin_desbordes,
    solo_se_quejo_de,
    subir,
    ventana,
)

pytestmark = pytest.mark.django_db(transaction=True)
TAMANOS = pytest.mark.parametrize("tamano", [ESCRITORIO, TELEFONO], ids=["escritorio", "telefono"])
expect.set_options(timeout=30_000)


@TAMANOS
def test_se_construye_se_publica_se_gana_y_se_abandona(editor, tamano):
    pagina, nombre = editor(tamano=tamano), "<b>La torre</b>"
    expect(pagina.locator("header")).to_contain_text("juan")
    pulsar(pagina, "Agregar laberinto")
    pagina.keyboard.type(nombre)
    expect(pagina.locator("#laberintos [aria-current=true]")).to_contain_text(nombre)
    expect(pagina.get_by_role("button", name="Publicar", exact=True)).to_be_disabled()
    pulsar(pagina, "Cambiar la imagen del laberinto")
    subir(pagina, "Subir una imagen", foto())
    for habitacion, marca in (("Patio", "Es final"), ("Celda", "Es inicial")):
        pulsar(pagina, "Agregar habitación")
        pagina.get_by_label("Nombre de la habitación").fill(habitacion)
        pagina.get_by_label(marca).check()
    expect(pagina.locator("#analisis")).to_contain_text("No se puede ganar")
    pulsar(pagina, "Agregar acción", "Agarrar un elemento")
    ventana(pagina).get_by_label("Elemento").fill("ganzúa")
    ventana(pagina).get_by_label("Descripción").fill("Un alambre torcido.")
    pulsar(pagina, "Agregar", "Agregar acción", "Usar un elemento")
    expect(ventana(pagina).locator("option")).to_have_text(["Elige…", "ganzúa"])
    ventana(pagina).get_by_label("Elemento").select_option("ganzúa")
    expect(ventana(pagina).get_by_role("button", name="Agregar", exact=True)).to_be_disabled()
    pulsar(pagina, "Agregar acción", "Ir a otra habitación")
    ventana(pagina).get_by_label("Habitación").select_option("Patio")
    pulsar(pagina, "Agregar")
    expect(ventana(pagina).locator("output")).to_have_text("Ir a Patio")
    pulsar(pagina, "Agregar")
    expect(pagina.locator("#analisis")).to_contain_text("Se puede ganar en 4 pasos")
    expect(pagina.locator("#mapa .candado")).to_have_text("Se abre con ganzúa")
    sin_desbordes(pagina)

    pasos = ["Agarrar ganzúa", "Usar ganzúa", "Ir a Patio", "Salir del laberinto"]
    pulsar(pagina, "Probar")
    jugar(pagina, *pasos)
    expect(ventana(pagina)).to_contain_text("¡Escapaste en 4 pasos!")
    pulsar(pagina, "Cerrar", "Publicar")
    guardado(pagina)
    assert not Logro.objects.exists()

    pagina.get_by_role("link", name="Ir al juego").click()
    expect(pagina.locator(".tarjeta img").last).to_have_js_property("naturalWidth", 64)
    sin_desbordes(pagina)
    pulsar(pagina, f"Jugar: {nombre}")
    entrar(pagina)
    jugar(pagina, *pasos)
    expect(ventana(pagina)).to_contain_text(re.compile("¡Escapaste!.*4 pasos.*100 monedas"))
    pulsar(ventana(pagina), "Jugar otra vez")
    expect(pagina.locator(".marcador")).to_have_text("0 pasos · par 4")
    pulsar(pagina, "Abandonar", "Seguir jugando")
    jugar(pagina, pasos[0])
    sin_desbordes(pagina)
    pulsar(pagina, "Abandonar", "Sí, abandonar")
    pagina.get_by_role("link", name="Historial").click()
    expect(pagina.locator("tbody .etiqueta")).to_have_text(["Abandonado", "Superado"])
    expect(pagina.locator("tbody strong")).to_have_text([nombre] * 2)
    assert Entrenador.objects.get(username="ana").monedas == 200


def test_en_el_telefono_hay_tres_pantallas_y_atras_y_recargar_conservan_el_sitio(
    abrir_pagina, live_server, de_serie
):
    pagina = abrir_pagina(TELEFONO, reduced_motion="reduce")
    pagina.goto(f"{live_server.url}/laberintos/")
    pagina.get_by_role("link", name="Ejemplo").click()
    expect(pagina.get_by_role("button", name="Inventario")).to_be_disabled()
    pulsar(pagina, "Jugar: Ejemplo")
    entrar(pagina)
    pagina.get_by_role("button", name="Ir a 1").dblclick(delay=80)
    expect(pagina.locator(".sala[aria-busy=true]")).to_have_count(0)
    jugar(pagina, "Agarrar llave mística")
    pagina.reload()
    expect(pagina.locator(".marcador")).to_have_text("2 pasos · par 20")
    expect(pagina.locator(".mapa .habitacion title")).to_have_text(
        ["0", "1: estás aquí", "2: sin visitar", "3: sin visitar"]
    )
    pagina.go_back()
    pagina.get_by_role("link", name="Inventario", exact=True).click()
    expect(pagina.locator(".objetos")).to_contain_text("Abre cualquier reja")
    pulsar(pagina, "Tirar llave mística")
    expect(pagina.locator(".objetos")).to_have_text("Todavía no llevas nada.")
    pagina.get_by_role("link", name="Volver a la habitación").click()
    jugar(pagina, "Pista")
    expect(pagina.locator(".sugerida")).to_have_text("Agarrar llave mística")
    jugar(pagina, *TRAMPA[1:-1])
    expect(pagina.get_by_text("Ya no hay forma de salir")).to_be_hidden()
    jugar(pagina, TRAMPA[-1])
    expect(pagina.get_by_text("Ya no hay forma de salir")).to_be_visible()


def test_el_editor_muestra_la_trampa_del_ejemplo_y_la_recorre(editor):
    pagina = editor()
    pulsar(pagina, "Ejemplo")
    expect(pagina.locator("#analisis")).to_contain_text("Se puede ganar en 20 pasos")
    pagina.get_by_text("Se puede quedar atrapado en 5 pasos").click()
    expect(pagina.locator("details[open] li")).to_have_text(TRAMPA)
    pulsar(pagina, "Ver paso a paso")
    jugar(pagina, *(f"Siguiente: {paso}" for paso in TRAMPA))
    expect(pagina.get_by_text("Ya no hay forma de salir")).to_be_visible()


def test_renombrar_marcar_y_quitar_arrastran_lo_suyo_y_deshacer_lo_devuelve_todo(editor):
    def ejemplo():
        guardado(pagina)
        return Laberinto.objects.get(clave="ejemplo").contenido

    pagina = editor()
    original, campo = ejemplo(), pagina.get_by_label("Nombre de la habitación")
    pulsar(pagina, "Ejemplo", "4")
    campo.fill("7")
    expect(pagina.get_by_text("Ya hay otra habitación llamada «7»")).to_be_visible()
    campo.clear()
    campo.press_sequentially("Fragua")
    assert ejemplo()["habitaciones"][7]["acciones"][0] == {"ir": "Fragua"}
    pagina.get_by_label("Es final").check()
    expect(pagina.locator("#avisos")).to_contain_text("ahora es «Fragua», y «8» deja de serlo")
    expect(pagina.locator("#acciones")).to_contain_text("Salir del laberinto")
    pulsar(pagina, "Quitar habitación")
    expect(ventana(pagina).locator("li")).to_have_text(
        ["En «3»: Usar llave mística → Ir a Fragua", "En «7»: Ir a Fragua"]
    )
    pulsar(pagina, "Quitar")
    expect(campo).to_have_value("")
    assert "Fragua" not in json.dumps(ejemplo()) and not ejemplo()["publicado"]
    pulsar(pagina, "Quitar laberinto", "Quitar")
    expect(pagina.get_by_label("Nombre del laberinto")).to_have_value("")
    guardado(pagina)
    assert not Laberinto.objects.filter(clave="ejemplo").exists()
    pulsar(pagina, *["Deshacer"] * 4)
    assert ejemplo() == original
    pagina.keyboard.press("Control+Shift+Z")
    guardado(pagina)
    pagina.reload()
    expect(campo).to_have_value("Fragua")


def test_si_otro_guardo_antes_se_avisa_y_se_conservan_las_dos_versiones(editor):
    pagina = editor()
    pulsar(pagina, "Ejemplo")
    ejemplo = Laberinto.objects.get(clave="ejemplo")
    edicion.guardar(
        edicion.validar({**ejemplo.contenido, "nombre": "El de Eva"}), ejemplo.version, "eva"
    )
    pagina.get_by_label("Nombre del laberinto").fill("El de Juan")
    pulsar(pagina, "Resolver")
    expect(ventana(pagina)).to_contain_text("eva guardó otra versión de «El de Eva»")
    pulsar(pagina, "Conservar las dos")
    expect(pagina.get_by_label("Nombre del laberinto")).to_have_value("El de Juan (copia)")
    guardado(pagina)
    assert {"El de Eva", "El de Juan (copia)"} < {uno.nombre for uno in Laberinto.objects.all()}
    solo_se_quejo_de(pagina, "409")


def test_un_guardado_que_queda_sin_respuesta_se_repite_sin_chocar_consigo_mismo(editor):
    pagina = editor()
    pulsar(pagina, "Ejemplo")
    pagina.route("**/api/laberintos", perder_la_respuesta, times=1)
    pagina.get_by_label("Nombre del laberinto").fill("Primero")
    expect(pagina.locator("#percance")).to_contain_text("Tus cambios siguen aquí")
    pagina.get_by_label("Nombre del laberinto").fill("Segundo")
    guardado(pagina)
    assert Laberinto.objects.get(clave="ejemplo").nombre == "Segundo"
    solo_se_quejo_de(pagina, "ERR_FAILED")


def test_exporta_importa_y_explica_los_archivos_rotos(editor):
    pagina = editor()
    pulsar(pagina, "Ejemplo")
    with pagina.expect_download() as descarga:
        pulsar(pagina, "Exportar")
    assert descarga.value.suggested_filename == "ejemplo.laberinto.json"
    assert json.loads(descarga.value.path().read_bytes())["laberintos"][0]["clave"] == "ejemplo"
    subir(pagina, "Importar", json.dumps([celda(final="Luna")]).encode())
    expect(ventana(pagina)).to_contain_text("«Luna», que no existe")
    pulsar(pagina, "Cerrar")
    subir(pagina, "Importar", json.dumps([celda()]).encode())
    expect(pagina.get_by_label("Nombre del laberinto")).to_have_value("La celda")
    pulsar(pagina, "Cambiar la imagen del laberinto")
    subir(pagina, "Subir una imagen", b"rota")
    expect(ventana(pagina).get_by_role("alert")).to_contain_text("dañado")
    solo_se_quejo_de(pagina, "400")


def test_las_dos_aplicaciones_se_pueden_instalar(editor, live_server):
    pagina = editor()
    herramientas = pagina.context.new_cdp_session(pagina)
    for ruta in ("/laberintos/editor/", "/laberintos/"):
        pagina.goto(live_server.url + ruta)
        manifiesto = json.loads(herramientas.send("Page.getAppManifest")["data"])
        assert (manifiesto["start_url"], manifiesto["display"]) == (ruta, "standalone")
        assert all(pagina.request.get(live_server.url + i["src"]).ok for i in manifiesto["icons"])
        reparos = herramientas.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {reparo["errorId"] for reparo in reparos} <= {"in-incognito"}
        esperar_a(lambda: pagina.evaluate("Boolean(navigator.serviceWorker.controller)"))
