"""The workshop in a browser."""

import csv
import io
import json
import os
import signal

import pytest
from playwright.sync_api import expect

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import esperar_a
from tests.apoyo.navegador import barreras
from tests.aulas.test_leccion import matricular, tocar
from tests.nucleo.test_sesion_en_navegador import entrar


class EnElTaller:
    def __init__(self, pagina):
        self.pagina, self.codigo = pagina, pagina.locator("#editor .ace_content")

    def pulsar(self, texto):
        self.pagina.get_by_role("button", name=texto, exact=True).first.click()

    def entrar(self, usuario):
        self.pulsar("Entrar al taller")
        self.pagina.get_by_label("Usuario").fill(usuario)
        self.pagina.get_by_label("Clave", exact=True).fill("1234")
        self.pagina.keyboard.press("Enter")
        expect(self.codigo).to_contain_text("def elegir")

    def teclear(self, texto, antes="Control+End"):
        self.pagina.locator("#editor .ace_scroller").click()
        self.pagina.keyboard.press(antes)
        self.pagina.keyboard.insert_text(texto)

    def esta(self, como):
        expect(self.pagina.locator("#guardado")).to_have_text(como)

    def probar(self, resultado, mientras=bool):
        with self.pagina.expect_response("**/pruebas") as pedida:
            self.pulsar("Probar")
        id = pedida.value.json()["id_prueba"]
        mientras()
        expect(self.pagina.locator(f"#probar[data-prueba='{id}'] #situacion")).to_contain_text(
            resultado
        )


def test_lo_escrito_sobrevive_a_la_red_y_a_otra_pestana_y_no_lo_ve_el_siguiente(
    cluster, abrir_pagina
):
    pagina, ana, url = abrir_pagina(), "ana" + sufijo(), f"{cluster.urls[0]}/taller/"
    una, pagina.tolerados = EnElTaller(pagina), ["status of 503", "status of 401"]
    caida = {"status": 503, "json": {"error": "base_no_disponible", "mensaje": "Sin base."}}
    pagina.goto(url)
    una.entrar(ana)
    assert barreras(pagina) == []

    # An edit that the server never got outlives a reload.
    pagina.context.route("**/versiones", lambda ruta: ruta.fulfill(**caida))
    pagina.on("dialog", lambda aviso: aviso.accept())
    una.teclear("# uno")
    una.esta("Sin guardar")
    pagina.goto("about:blank")
    pagina.context.unroute("**/versiones")
    pagina.goto(url)
    expect(una.codigo).to_contain_text("# uno")

    # Two tabs write at once: the later text wins in both, and the other is kept.
    otra = EnElTaller(pagina.context.new_page())
    otra.pagina.goto(url)
    expect(otra.codigo).to_contain_text("# uno")
    pagina.route("**/versiones", lambda ruta: ruta.fulfill(**caida))
    una.teclear(" dos"), otra.teclear(" tres")
    otra.esta("Guardado")
    pagina.unroute("**/versiones")
    expect(pagina.locator("#cruce")).to_contain_text("otra pestaña")
    expect(otra.codigo).to_contain_text("# uno dos")
    otra.pagina.close()
    una.pulsar("Versiones"), una.pulsar("Recuperar esta versión")
    expect(una.codigo).to_contain_text("# uno tres")

    bot = "def elegir(vista):\r\n    return 'pasar'  # Añadido".encode("cp1252")
    archivo = {"name": "mi bot.py", "mimeType": "text/plain", "buffer": bot}
    pagina.set_input_files("#elegidos", archivo)
    expect(una.codigo).to_contain_text("# Añadido")
    with pagina.expect_download() as descarga:
        una.pulsar("Descargar")
    assert descarga.value.path().read_bytes() == bot.decode("cp1252").replace("\r", "").encode()

    # Signing out right after a keystroke saves it.
    una.teclear(" cuatro"), una.pulsar("Salir"), una.entrar(ana)
    expect(una.codigo).to_contain_text("Añadido cuatro")

    # An unsent edit outlives its session's expiry, for the same student and no other.
    def caducar_sin_guardar(texto):
        pagina.context.route("**/versiones", lambda ruta: ruta.fulfill(**caida))
        una.teclear(texto)
        una.esta("Sin guardar")
        cluster.sql(
            "DELETE FROM entrenadores_acceso WHERE entrenador_id ="
            " (SELECT id FROM entrenadores_entrenador WHERE username = ?)",
            ana,
        )
        pagina.reload()
        expect(pagina.locator("#sin-cuenta")).to_be_visible()
        pagina.context.unroute("**/versiones")

    caducar_sin_guardar(" y medio"), una.entrar(ana)
    expect(una.codigo).to_contain_text("cuatro y medio")
    caducar_sin_guardar(" y pico")
    pagina.goto(f"{cluster.urls[0]}/clasificacion/")
    entrar(pagina, "eva" + sufijo())
    assert "y pico" not in json.dumps(pagina.context.storage_state())
    una.pulsar("Salir")
    expect(pagina.get_by_role("button", name="Entrar", exact=True)).to_be_visible()
    pagina.goto(url), una.entrar(ana)

    # What could not be saved leaves with its session, and is not sent as the next student's.
    pagina.route("**/versiones", lambda ruta: ruta.fulfill(**caida))
    una.teclear(" cinco")
    una.esta("Sin guardar")
    una.pulsar("Salir")
    pagina.get_by_role("dialog").get_by_role("button", name="Salir").click()
    expect(pagina.locator("#sin-cuenta")).to_be_visible()
    pagina.unroute("**/versiones")
    assert "cinco" not in pagina.content() + json.dumps(pagina.context.storage_state())
    una.entrar("luis" + sufijo())
    una.teclear("# suyo", "Control+Z")
    una.esta("Guardado")
    assert "Añadido" not in pagina.content()
    assert cluster.sql("SELECT id FROM taller_version WHERE archivos LIKE '%cinco%'") == []


@pytest.mark.lento(25)
def test_de_la_tarjeta_a_la_hoja_de_notas(cluster_propio, abrir_pagina, en_caja, tmp_path):
    cluster, profe, pagina = cluster_propio, abrir_pagina(), abrir_pagina()
    tarjeta = matricular(cluster, profe, tmp_path / "lista.xlsx")[0]
    profe.goto(f"{cluster.urls[0]}/aulas/1/tareas/")
    profe.get_by_label("Qué hay que hacer").select_option("bot")
    tocar(profe, "Poner la tarea")
    expect(profe.locator("#puestas")).to_be_visible()
    cluster.sql("UPDATE aulas_encargo SET partidas = 4")

    pagina.goto(tarjeta["enlace"])
    expect(pagina.locator("#nombre")).to_have_text(tarjeta["usuario"])
    sentada = cluster.sql("SELECT * FROM batallas_presencia")
    suyo = EnElTaller(pagina.context.new_page())
    taller, marca = suyo.pagina, suyo.pagina.locator("#editor .ace_gutter-cell.ace_error")
    enlace = pagina.locator("main a[href='/taller/']").first
    expect(enlace).to_be_visible()
    taller.goto(enlace.evaluate("enlace => enlace.href"))
    expect(suyo.codigo).to_contain_text("return acciones[-1]")

    suyo.teclear('def elegir(vista):\n    print("Toca", vista["fase"])\n', "Control+A")
    suyo.teclear('    return vista["acciones"][0] + vista["vida"]')
    taller.get_by_label("Rival").select_option("normal")
    suyo.probar("Tu bot falla")
    expect(marca).to_have_text("3")
    expect(taller.locator(".falta")).to_contain_text("línea 3, turno 1: falla con KeyError: 'vida'")
    suyo.pulsar("Ir a la línea")
    for _ in ' + vista["vida"]':
        taller.keyboard.press("Backspace")
    expect(marca).to_have_count(0)

    # The workshop has not taken the game's session.
    assert cluster.sql("SELECT * FROM batallas_presencia") == sentada != []

    def matar_al_trabajador_y_al_nodo():
        esperar_a(lambda: cluster.sql("SELECT id FROM taller_batalladeprueba"))
        os.kill(esperar_a(lambda: cluster.ficha.trabajador), signal.SIGKILL)
        os.kill(cluster.ficha.nodos[0].pid, signal.SIGKILL)

    suyo.probar("de 40 al bot normal", mientras=matar_al_trabajador_y_al_nodo)
    cluster.esperar()
    expect(taller.locator(".batallas button")).to_have_count(40)
    taller.locator(".batallas .derrota").first.click()
    expect(taller.locator(".decision pre")).to_have_text(['"elegir 1,2,3"', "Toca equipo"])
    suyo.pulsar("Turno siguiente")
    expect(taller.locator(".decision")).to_contain_text('vista["fase"] "accion"')
    taller.get_by_role("slider").press("End")
    expect(taller.locator(".leyenda")).to_contain_text("¡Gana Bot normal!")
    assert barreras(taller) == []
    suyo.pulsar("Cerrar"), suyo.pulsar("Entregar")
    expect(taller.locator("#entregas")).to_contain_text("Entregado")

    def su_fila():
        hoja = profe.request.get(f"{cluster.urls[0]}/aulas/1/bots/1/notas.csv").body()
        filas = csv.DictReader(io.StringIO(hoja.decode("utf-8-sig")))
        fila = next(fila for fila in filas if fila["usuario"] == tarjeta["usuario"])
        return fila["dificil"] and fila

    fila = esperar_a(su_fila)
    assert (fila["nombre"], fila["fallo"]) == (tarjeta["nombre"], "")
    assert {float(fila[rival]) for rival in ("facil", "normal")} <= {0, 0.25, 0.5, 0.75, 1}
