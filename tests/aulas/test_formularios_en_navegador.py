"""The teacher's forms in Chromium."""

import pytest
from playwright.sync_api import expect

from aulas import grupos
from aulas.models import Alumno, Temporada
from tests.apoyo.jugar import MOVIL
from tests.apoyo.navegador import barreras
from tests.aulas.libros import libro

REPETIDO = "ya se había hecho"


@pytest.fixture
def abrir(live_server, abrir_pagina, marta):
    def abrir_como_marta(resto, *tamano):
        pagina, sesion = abrir_pagina(*tamano), marta.cookies["sessionid"].value
        pagina.context.add_cookies([{"name": "sessionid", "value": sesion, "url": live_server.url}])
        pagina.on("dialog", lambda dialogo: dialogo.accept())
        pagina.goto(live_server.url + marta.ruta(resto))
        return pagina

    return abrir_como_marta


def pulsar(pagina, boton, dicho):
    pagina.get_by_role("button", name=boton, exact=True).click()
    expect(pagina.locator("main > .aviso").first).to_contain_text(dicho)


def test_un_formulario_reenviado_no_actua_ni_anuncia_un_exito(abrir, marta):
    olga = marta.alumno("olga", "Olga Sanz")
    pagina = abrir(f"alumnos/{olga.pk}/")
    pulsar(pagina, "Silenciar", "ya no puede usar el chat")
    pulsar(pagina, "Devolver el chat", "vuelve a tener chat")
    pagina.go_back(), pagina.go_back()
    pulsar(pagina, "Silenciar", REPETIDO)
    olga.refresh_from_db()
    assert not olga.silenciado and "ya no puede" not in pagina.locator("main").inner_text()
    pulsar(pagina, "Silenciar", "ya no puede usar el chat")
    olga.refresh_from_db()
    assert olga.silenciado

    def con_red_lenta(ruta):
        pagina.wait_for_timeout(1000)
        ruta.continue_()

    pagina.route("**/una-vez.js", con_red_lenta, times=1)
    pagina.get_by_role("link", name="El curso").click()
    pagina.get_by_label("Cerrar la temporada").fill("Primra")
    pulsar(pagina, "Cerrar", "Temporada Primra cerrada")
    pagina.go_back()
    pagina.get_by_label("Cerrar la temporada").fill("Primera")
    pulsar(pagina, "Cerrar", REPETIDO)
    assert Temporada.objects.count() == 1


def test_la_vista_previa_se_corrige_en_un_telefono_sin_empezar_de_nuevo(abrir, marta):
    def previa():
        pagina.get_by_role("button", name="Ver cómo queda").click()
        expect(pagina.get_by_role("heading", name="Así queda")).to_be_visible()

    movido = marta.alumno("juan", "Juan Pérez")
    otro = grupos.crear(marta.cuenta, "Otro")
    Alumno.objects.filter(pk=movido.pk).update(grupo=otro, matriculado_en=marta.grupo)
    pagina = abrir("matricular/", MOVIL)
    pagina.get_by_label("Pega los nombres").fill("3º A\nSanz Gil Olga")
    previa()
    pagina.get_by_label("Los apellidos van delante").check()
    expect(pagina.locator("#fila-2")).to_contain_text("Se ordena por Sanz Gil")
    pagina.get_by_role("button", name="Usar otra lista").click()
    expect(pagina.get_by_label("Pega los nombres")).to_have_value("3º A\nSanz Gil Olga")

    filas = [
        ["Lista de 2.º B"],
        ["Zapata", "Ana"],
        ["Pérez", "Juan"],
        ["Abad", "Zoe"],
        ["Roca", "Inés"],
    ]
    hojas = libro([["Olga Sanz"]], filas)
    archivo = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": hojas}
    pagina.get_by_label("elige un archivo").set_input_files(archivo)
    previa()
    pagina.get_by_label("Hoja del libro").select_option(label="Hoja 2")
    expect(pagina.get_by_text("¿Están bien las columnas?")).to_be_visible()
    pagina.locator("[data-clave=columna-0]").select_option(label="Apellidos")
    pagina.locator("[data-clave=columna-1]").select_option(label="Nombre")
    expect(pagina.locator("#fila-3")).to_contain_text("Se llama como juan")
    expect(pagina.locator("#fila-1")).to_contain_text("Es un título")
    assert barreras(pagina) == [] and pagina.locator("#avisos").count() == 1
    assert pagina.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    pagina.route("**/matricular/", lambda ruta: ruta.abort(), times=1)
    pagina.get_by_label("Matricular la fila 5").uncheck()
    pagina.get_by_role("button", name="Reintentar").click()
    expect(pagina.locator("#crear")).to_have_text("Crear 2 cuentas")
    pagina.errores.clear()
    pagina.get_by_label("Matricular la fila 3").check()
    pagina.get_by_label("Nombre de la fila 2").fill("Ana Luz Zapata")
    pagina.get_by_role("button", name="Crear 3 cuentas").dblclick()
    expect(pagina.locator(".carne h2")).to_have_text(["Zoe Abad", "Juan Pérez", "Ana Luz Zapata"])
    assert Alumno.objects.filter(nombre="Juan Pérez").count() == 2
