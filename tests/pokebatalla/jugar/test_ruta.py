"""The daily route, on a phone."""

import time
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from academia.dia import hoy
from entrenadores.hechos import principio_de

MARGEN = 180


def test_se_elige_se_pierde_una_vida_se_cambia_uno_y_se_mira_la_tabla(movil, cluster):
    # The server's clock is real, and this takes one day's route.
    if (quedan := (principio_de(hoy() + timedelta(days=1)) - timezone.now()).seconds) < MARGEN:
        time.sleep(quedan + 2)
    ana = movil().entrar(ruta="ruta")
    pagina, cartas = ana.pagina, ana.pagina.locator(".prestado")
    expect(pagina.locator(".etapas button")).to_have_count(21)
    expect(cartas).to_have_count(6)
    elegidos = [cartas.nth(n).get_attribute("data-clave") for n in (2, 0, 4)]
    ana.tocar(cartas.nth(2))
    cluster.sql("UPDATE entrenadores_entrenador SET monedas = 7 WHERE username = ?", ana.usuario)
    expect(pagina.locator("#saldo")).to_have_text("7")  # News leaves the pick as it was.
    ana.elegir_tres(1, 5)
    expect(cartas).to_have_count(3)
    assert [carta.get_attribute("data-clave") for carta in cartas.all()] == elegidos
    assert pagina.evaluate("document.documentElement.scrollWidth") == 360

    pagina.set_viewport_size({"width": 1280, "height": 800})
    expect(pagina.locator(".etapas li").last).to_be_in_viewport(ratio=0.99)
    assert cartas.first.locator(".repertorio").bounding_box()["width"] > 200
    pagina.set_viewport_size({"width": 360, "height": 640})

    ana.tocar("Combatir: etapa 1")
    ana.esperar_turno(1)
    for nombre in ("Menú", "Rendirse", "Rendirme", "Probar otra vez"):
        ana.tocar(nombre)
    expect(pagina.get_by_role("img", name="2 vidas")).to_be_visible()

    cluster.sql(
        "UPDATE academia_intentoderuta SET etapas = 1, puede_cambiar = TRUE WHERE entrenador_id ="
        " (SELECT id FROM entrenadores_entrenador WHERE username = ?)",
        ana.usuario,
    )
    ana.ve("¿Un cambio?")
    entra = cartas.first.get_attribute("data-clave")
    ana.tocar(cartas.first)
    ana.tocar(pagina.get_by_role("button", name="Dejar a").last)
    expect(cartas).to_have_count(3)
    expect(cartas.last).to_have_attribute("data-clave", entra)

    ana.tocar("Tabla")
    expect(pagina.locator(".filas [aria-current]")).to_contain_text("1 etapa")
