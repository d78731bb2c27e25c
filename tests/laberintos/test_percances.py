"""The pages under a double click, a lost reply, another author and a small screen."""

import json

import pytest
from playwright.sync_api import expect

from entrenadores.models import Logro
from laberintos import edicion
from laberintos.models import Laberinto, Partida
from tests.apoyo.navegador import TELEFONO
from tests.laberintos.apoyo import celda, circo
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
GUARDAR = "**/api/laberintos"


def crear(laberinto):
    edicion.guardar(edicion.validar(laberinto), "", "eva")


def en_el_servidor(pagina, clave="celda"):
    guardado(pagina)
    return Laberinto.objects.get(clave=clave).contenido


@pytest.fixture
def editar(editor):
    def editar(laberinto):
        crear(laberinto)
        pagina = editor()
        pagina.locator("#laberintos button").last.click()
        return pagina

    return editar


@pytest.fixture
def empezar(abrir_pagina, live_server):
    def empezar(laberinto):
        crear(laberinto)
        pagina = abrir_pagina({**TELEFONO, "viewport": {"width": 360, "height": 560}})
        pagina.goto(f"{live_server.url}/laberintos/")
        pulsar(pagina, f"Jugar: {laberinto['nombre']}")
        entrar(pagina)
        expect(pagina.locator(".marcador")).to_contain_text("0 pasos")
        return pagina

    return empezar


def test_teclear_no_contesta_a_un_conflicto_y_descartar_se_deshace_sin_pisar_al_otro(editar):
    pagina = editar(celda())
    campo, version = (
        pagina.get_by_label("Descripción del laberinto"),
        Laberinto.objects.last().version,
    )
    edicion.guardar(edicion.validar(celda(descripcion="La de Eva")), version, "eva")
    campo.fill("Mucho")
    expect(pagina.locator("#percance")).to_contain_text("eva guardó otra versión")
    pagina.keyboard.type(" trabajo")
    expect(campo).to_have_value("Mucho trabajo")
    pulsar(pagina, "Resolver")
    pagina.keyboard.type(" \n")
    pulsar(pagina, "Descartar la mía")
    expect(campo).to_have_value("La de Eva")
    pulsar(pagina, "Deshacer")
    expect(campo).to_have_value("Mucho trabajo")
    pulsar(pagina, "Resolver", "Conservar las dos")
    expect(pagina.get_by_label("Nombre del laberinto")).to_have_value("La celda (copia)")
    assert en_el_servidor(pagina)["descripcion"] == "La de Eva"
    assert Laberinto.objects.last().descripcion == "Mucho trabajo"
    solo_se_quejo_de(pagina, "409")


@pytest.mark.parametrize("que", ["habitación", "laberinto"])
def test_deshacer_un_borrado_cuya_respuesta_se_perdio_lo_devuelve_al_servidor(editar, que):
    pagina = editar(celda())
    original = en_el_servidor(pagina)
    pagina.locator("#habitaciones button").last.click()
    pagina.route("**/api/laberintos{,/*}", perder_la_respuesta, times=1)
    pulsar(pagina, f"Quitar {que}", "Quitar")
    expect(pagina.locator("#guardado")).to_have_text("Sin guardar")
    pulsar(pagina, "Deshacer")
    assert en_el_servidor(pagina) == original
    solo_se_quejo_de(pagina, "ERR_FAILED")


def test_un_nombre_repetido_o_vaciado_tecla_a_tecla_deja_el_anterior(editar):
    pagina = editar(celda())
    original, campo = en_el_servidor(pagina), pagina.get_by_label("Nombre de la habitación")
    pagina.locator("#habitaciones button").first.click()
    campo.select_text()
    campo.press_sequentially("Pati")
    guardado(pagina)
    campo.press("o")
    assert en_el_servidor(pagina) == original
    expect(pagina.get_by_text("Sigue llamándose «Celda»")).to_be_visible()
    pagina.get_by_label("Nombre del laberinto").press("End")
    for _ in "La celda":
        pagina.keyboard.press("Backspace")
    assert en_el_servidor(pagina) == original
    expect(pagina.locator("#deshacer")).to_be_disabled()


def test_deshacer_tras_importar_quita_lo_importado_aunque_se_perdiera_la_respuesta(editar):
    pagina = editar(celda())
    pagina.get_by_label("Nombre del laberinto").fill("Editada")
    antes = list(Laberinto.objects.values_list("clave", flat=True))
    archivo = json.dumps([celda(), celda(clave="otra", nombre="Otra")]).encode()

    def importar_y_perder(ruta):
        # Chromium does not hand an upload's bytes to a route, so the import is done here.
        edicion.importar(archivo)
        ruta.abort()

    for con_perdida in (False, True):
        if con_perdida:
            pagina.route("**/api/importar", importar_y_perder, times=1)
        subir(pagina, "Importar", archivo)
        expect(ventana(pagina)).to_contain_text("entra como copia")
        assert Laberinto.objects.count() == len(antes) + 2
        pulsar(pagina, "Cerrar", "Deshacer")
        assert en_el_servidor(pagina)["nombre"] == "Editada"
        assert list(Laberinto.objects.values_list("clave", flat=True)) == antes
    solo_se_quejo_de(pagina, "ERR_FAILED")


def test_mono_y_su_gemelo_con_ene_son_dos_y_renombrar_uno_se_lleva_solo_sus_usos(editar):
    pagina = editar(circo())
    analisis, acciones = pagina.locator("#analisis"), pagina.locator("#acciones")
    expect(analisis).to_contain_text("Se puede ganar en 6 pasos")
    pulsar(pagina, "Jaula", "Quitar: Agarrar mono")
    expect(analisis).to_contain_text("No se puede ganar")
    pulsar(pagina, "Deshacer", "Editar: Agarrar mono")
    ventana(pagina).get_by_label("Elemento").fill("tití")
    pulsar(pagina, "Guardar")
    pagina.locator("#habitaciones button").first.click()
    expect(acciones).to_contain_text("Agarrar moñoIr a JaulaUsar tití")
    expect(analisis).to_contain_text("Se puede ganar en 6 pasos")


def test_renombrar_un_objeto_conserva_su_descripcion_y_el_ultimo_se_lleva_sus_usos(editar):
    descripciones = {"llave": "Oxidada.", "llave roja": "De rubí."}
    laberinto = celda(objetos=[{"nombre": n, "descripcion": d} for n, d in descripciones.items()])
    laberinto["habitaciones"][0]["acciones"] += [{"agarrar": n} for n in descripciones]
    pagina = editar(laberinto)
    pagina.locator("#habitaciones button").first.click()
    for antes, ahora in (("llave roja", "llave dorada"), *[("llave", "ganzúa")] * 2):
        pulsar(pagina, f"Editar: Agarrar {antes}")
        ventana(pagina).get_by_label("Elemento").select_text()
        pagina.keyboard.type(ahora)
        pulsar(pagina, "Guardar")
    laberinto = en_el_servidor(pagina)
    assert {objeto["nombre"]: objeto["descripcion"] for objeto in laberinto["objetos"]} == {
        "ganzúa": "Oxidada.",
        "llave dorada": "De rubí.",
    }
    assert laberinto["habitaciones"][0]["acciones"][1]["usar"] == "ganzúa"


def test_ni_deshacer_un_nombre_vaciado_ni_escape_se_llevan_otro_trabajo(editar):
    pagina = editar(celda())
    pagina.locator("#habitaciones button").last.click()
    pagina.get_by_label("Descripción de la habitación").fill("Hay sol.")
    pagina.locator("#habitaciones button").first.click()
    campo = pagina.get_by_label("Nombre de la habitación")
    campo.clear()
    campo.press("Control+z")
    expect(campo).to_have_value("Celda")
    assert en_el_servidor(pagina)["habitaciones"][1]["descripcion"] == "Hay sol."

    pulsar(pagina, "Agregar acción", "Usar un elemento")
    ventana(pagina).get_by_label("Elemento", exact=True).select_option("llave")
    pulsar(pagina, "Agregar acción", "Ir a otra habitación")
    ventana(pagina).get_by_label("Habitación", exact=True).select_option("Patio")
    pulsar(pagina, "Agregar")
    for _ in range(2):
        for texto in ("¿Descartar los cambios?", "Ir a Patio"):
            pagina.keyboard.press("Escape")
            expect(ventana(pagina)).to_contain_text(texto)
    pagina.keyboard.press("Escape")
    pulsar(pagina, "Descartar")
    expect(pagina.locator("dialog[open]")).to_have_count(1)
    pagina.keyboard.press("Escape")
    expect(pagina.locator("dialog[open]")).to_have_count(0)


def test_publicado_se_dice_solo_cuando_el_servidor_lo_confirma(editar):
    pagina = editar(celda(publicado=False))
    avisos = pagina.locator("#avisos")
    pagina.route(GUARDAR, lambda ruta: ruta.abort())
    pulsar(pagina, "Publicar")
    expect(avisos).to_contain_text("Todavía no se pudo publicar")
    assert "Publicado" not in avisos.text_content()
    expect(pagina.locator("#laberintos [aria-current=true]")).to_contain_text("borrador")
    pagina.unroute(GUARDAR)
    pagina.keyboard.press("Control+s")
    expect(avisos).to_contain_text("Publicado")
    assert Laberinto.objects.get(clave="celda").publicado
    solo_se_quejo_de(pagina, "ERR_FAILED")


def test_un_doble_clic_en_el_editor_actua_una_vez(editar):
    pagina = editar(celda(publicado=False))
    for boton in ("Publicar", "Agregar habitación"):
        pagina.get_by_role("button", name=boton).dblclick(delay=100)
    pagina.keyboard.type("La torre")
    laberinto = en_el_servidor(pagina)
    assert laberinto["publicado"]
    assert [sala["nombre"] for sala in laberinto["habitaciones"]] == ["Celda", "Patio", "La torre"]


def test_exportar_con_la_sesion_muerta_lo_dice(editar):
    pagina = editar(celda())
    pagina.context.clear_cookies(name="sessionid")
    pulsar(pagina, "Exportar")
    expect(ventana(pagina)).to_contain_text("No se pudo exportar")
    expect(ventana(pagina).get_by_role("link", name="Entrar en otra ventana")).to_be_visible()
    solo_se_quejo_de(pagina, "403")


def test_abandonar_con_una_jugada_en_vuelo_abandona(empezar):
    pagina, retenidas = empezar(celda()), []
    pagina.route("**/acciones/*", lambda ruta: retenidas.append(ruta))
    pulsar(pagina, "Agarrar llave", "Abandonar", "Sí, abandonar")
    expect(pagina.get_by_role("link", name="Historial")).to_be_visible()
    assert (len(retenidas), Partida.objects.get().fase) == (1, "abandonada")
    retenidas[0].abort()
    pagina.unroute("**/acciones/*")
    pagina.goto("about:blank")
    pagina.errores.clear()


def test_una_habitacion_nueva_se_ve_desde_arriba(empezar):
    larga = [
        {"nombre": n, "descripcion": "Polvo. " * 120, "acciones": [{"ir": "Patio"}]}
        for n in ("Celda", "Patio")
    ]
    pagina = empezar(celda(habitaciones=larga))
    jugar(pagina, "Ir a Patio")
    expect(pagina.locator(".sala h2")).to_have_text("Patio")
    assert pagina.evaluate("scrollY") == 0


def test_un_nombre_largo_no_ensancha_el_historial(empezar):
    pagina = empezar(celda(nombre="W" * 60))
    sin_desbordes(pagina)
    assert pagina.locator(".encabezado h1").bounding_box()["height"] < 100
    pagina.get_by_role("link", name="Volver a los laberintos").click()
    pagina.get_by_role("link", name="Historial").click()
    expect(pagina.locator("tbody strong")).to_be_visible()
    sin_desbordes(pagina)


def test_la_partida_de_un_laberinto_borrado_sigue_en_el_vestibulo(empezar):
    pagina = empezar(celda())
    Laberinto.objects.all().delete()
    pagina.get_by_role("link", name="Volver a los laberintos").click()
    pulsar(pagina, "Continuar: La celda")
    jugar(pagina, "Agarrar llave", "Usar llave", "Ir a Patio", "Salir del laberinto")
    expect(ventana(pagina)).to_contain_text("¡Escapaste!")
    assert Logro.objects.filter(juego="laberintos", clave="celda").exists()
