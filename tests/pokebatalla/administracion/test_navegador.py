"""The admin in Chromium, on a real cluster with DEBUG off."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.apoyo.cluster import Cluster, empezar, esperar_a, exigir_registro_limpio


@pytest.fixture(scope="module")
def servidor():
    cluster = Cluster()
    # Before the first start, when the folder does not even have a database.
    alta = cluster.orden("createsuperuser", entrada="Profe\nsecreta\nsecreta\n")
    with cluster:
        assert alta.returncode == 0, alta.stderr
        yield cluster
        exigir_registro_limpio(cluster)


@pytest.fixture
def pagina(abrir_pagina, servidor):
    pagina = abrir_pagina()
    pagina.goto(servidor.urls[0] + "/admin/")
    pagina.get_by_label("Usuario").fill("profe")
    pagina.get_by_label("Contraseña").fill("secreta")
    pagina.get_by_role("button", name="Iniciar sesión").click()
    pagina.wait_for_url("**/admin/")
    return pagina


def seguir(pagina, *enlaces):
    for enlace in enlaces:
        pagina.locator("#content").get_by_role("link", name=enlace, exact=True).click()


def guardar(pagina):
    pagina.get_by_role("button", name="Guardar", exact=True).click()
    expect(pagina.locator(".messagelist .success")).to_be_visible(timeout=30_000)


def leer(servidor, archivo):
    return json.loads((servidor.carpeta / archivo).read_bytes())


@pytest.mark.largo
def test_un_precio_cambiado_en_el_admin_o_en_el_archivo_llega_a_todas_partes(pagina, servidor):
    jugadores = servidor.jugador(0), servidor.jugador(1)

    def precios():
        tiendas = [leer(servidor, "tienda.dat"), *(jugador("tienda") for jugador in jugadores)]
        return {tienda["sobres"][0]["precio"] for tienda in tiendas}

    assert precios() == {100}
    expect(pagina.locator("#header")).to_have_css("display", "flex")  # Django's sheet, then ours.
    expect(pagina.locator("#header")).to_have_css("background-color", "rgb(28, 24, 56)")
    seguir(pagina, "Tienda")
    precio = pagina.locator("[name=form-0-precio]")
    precio.fill("77")
    guardar(pagina)
    esperar_a(lambda: precios() == {77})

    documento = leer(servidor, "tienda.dat")
    documento["sobres"][0]["precio"] = 88
    (servidor.carpeta / "tienda.dat").write_text(json.dumps(documento))
    esperar_a(lambda: precios() == {88})
    expect(precio).to_have_value("77")
    pagina.locator("[name=form-0-minimo]").fill("4")
    guardar(pagina)  # The page is stale, and must not undo the file's edit.
    expect(precio).to_have_value("88", timeout=30_000)


def test_una_especie_editada_llega_a_los_dos_nodos_y_a_los_archivos(pagina, servidor):
    jugadores = servidor.jugador(0), servidor.jugador(1)
    for jugador in jugadores:
        servidor.dar(jugador, "pikachu")
        assert jugador("inventario")["pokemon"][0]["ataque"] == 75
    seguir(pagina, "Especies", "pikachu")
    pagina.get_by_label("Nombre").fill("Pika Eléctrico")
    pagina.get_by_label("Ataque base").fill("155")
    pagina.get_by_label("Ataque 1").select_option(label="ascuas (fuego, 40)")
    guardar(pagina)
    for jugador in jugadores:
        (suyo,) = jugador("inventario")["pokemon"]
        assert (suyo["especie"], suyo["ataque"]) == ("pika_electrico", 175)
        assert suyo["movimientos"][0]["nombre"] == "ascuas"
    for archivo in (servidor.carpeta / "pokemon.dat", servidor.carpeta / "trainers.dat"):
        esperar_a(lambda archivo=archivo: b"pika_electrico" in archivo.read_bytes())


def test_la_cuadricula_cambia_las_batallas_nuevas_y_no_las_que_corren(pagina, servidor):
    def batalla():
        pareja = servidor.jugador(0), servidor.jugador(1)
        for jugador, especie in zip(pareja, ("charmander", "bulbasaur"), strict=True):
            ids = servidor.dar(jugador, *[especie] * 3)
            jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
        empezar(*pareja)
        return pareja

    def efectividad(uno, otro):
        uno("ataque ascuas")
        otro("pasar")
        return uno.evento("turno")["sucesos"][-1]["efectividad"]

    vieja = batalla()
    seguir(pagina, "Tabla de tipos")
    pagina.get_by_title("fuego contra planta").select_option(label="½")
    guardar(pagina)
    assert (efectividad(*vieja), efectividad(*batalla())) == (2, 0.5)


def test_quien_olvido_su_clave_vuelve_a_entrar_con_la_que_le_ponen(pagina, servidor):
    ana = servidor.jugador(1, "ana")
    seguir(pagina, "Entrenadores", "ana", "Poner una clave nueva")
    pagina.get_by_label("Clave nueva").fill("otra")
    pagina.get_by_label("Repítela").fill("otra")
    pagina.get_by_role("button", name="Poner la clave").click()
    expect(pagina.locator(".messagelist")).to_contain_text("ya puede entrar", timeout=30_000)
    visitante = servidor.visitante(1)
    assert visitante.error(f"reanudar {ana.token}") == "token_invalido"
    assert visitante.error("conectar ana 1234") == "clave_incorrecta"
    assert not visitante("conectar ana otra")["nueva"]


def test_dar_monedas_paga_una_vez_con_doble_clic_con_atras_o_sin_respuesta(pagina, servidor):
    jugador = servidor.jugador(0)
    [(id,)] = servidor.sql(
        f"SELECT id FROM entrenadores_entrenador WHERE username = '{jugador.usuario}'"
    )
    ficha = f"{servidor.urls[0]}/admin/entrenadores/entrenador/{id}/change/"
    ajuste, boton = pagina.get_by_label("Sumar o restar"), pagina.locator("[name=_save]")

    pagina.goto(ficha)
    ajuste.fill("50")
    boton.dblclick(delay=60)
    expect(pagina.locator(".messagelist")).to_contain_text("tiene ahora 150 monedas")
    pagina.go_back()
    ajuste.fill("50")
    pagina.get_by_label("Nota").fill("Por el torneo")
    boton.click()
    expect(pagina.locator(".messagelist")).to_contain_text("ya se había hecho")
    assert jugador("perfil")["monedas"] == 150

    def perder_la_respuesta(ruta):
        ruta.fetch(max_redirects=0)
        ruta.fulfill(status=504, body="Gateway Time-out")

    pagina.goto(ficha)
    pagina.route(ficha, perder_la_respuesta, times=1)
    ajuste.fill("50")
    boton.click()
    pagina.get_by_text("Gateway Time-out").wait_for()
    pagina.reload()
    expect(pagina.locator(".messagelist")).to_contain_text("ya se había hecho")
    assert jugador("perfil")["monedas"] == 200
    pagina.errores.clear()


def test_un_movimiento_nuevo_se_crea_sin_salir_de_la_especie(pagina, servidor):
    seguir(pagina, "Especies", "ivysaur")
    with pagina.expect_popup() as abierta:
        pagina.locator("#add_id_movimiento_4").click()
    ventana = abierta.value
    ventana.locator("[name=nombre]").fill("espina")
    ventana.locator("[name=tipo]").select_option("planta")
    ventana.locator("[name=poder]").fill("45")
    ventana.locator("[name=_save]").click(no_wait_after=True)
    expect(pagina.locator("[name=movimiento_4] :checked")).to_contain_text("espina")
    guardar(pagina)
    esperar_a(lambda: leer(servidor, "pokemon.dat")["especies"][1]["movimientos"][3] == "espina")


def test_dos_pestanas_de_una_etapa_guardan_cada_una_lo_suyo(pagina, servidor):
    seguir(pagina, "Etapas", "Colonia")
    otra = pagina.context.new_page()
    otra.goto(pagina.url)
    otra.locator("[name=encuentros-0-enemigo]").select_option(index=3)
    elegido = otra.locator("[name=encuentros-0-enemigo]").input_value()
    guardar(otra)
    pagina.locator("[name=introduccion]").fill("Otra\nintroducción")
    pagina.locator("[name=dialogos]").fill(pagina.locator("[name=dialogos]").input_value() + " ")
    guardar(pagina)
    seguir(pagina, "Colonia")
    expect(pagina.locator("[name=encuentros-0-enemigo]")).to_have_value(elegido)
    expect(pagina.locator("[name=introduccion]")).to_have_value(re.compile("^Otra"))
