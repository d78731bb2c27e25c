"""A battle's page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from batallas import consultas
from entrenadores.fichas import TIPOS
from tests.apoyo.cronicas import empezar, terminar
from tests.apoyo.navegador import TELEFONO


@pytest.fixture
def abrir(abrir_pagina, live_server, catalogo):
    def abrir(batalla, consulta="", *args, **opciones):
        # Drawing the idle animations with no GPU is most of what a test would cost.
        pagina = abrir_pagina(*args, **{"reduced_motion": "reduce", **opciones})
        # The page's own pauses pass when the test says so.
        pagina.clock.install()
        pagina.goto(f"{live_server.url}/batallas/{batalla.pk}/{consulta}")
        return pagina

    return abrir


def pulsar(pagina, nombre):
    pagina.get_by_role("button", name=nombre, exact=True).click()


def muestra_el_turno(pagina, batalla, numero):
    lados = consultas.cronica(batalla.pk)["turnos"][numero]["lados"]
    salud = ["{salud_actual}/{salud_maxima}".format(**lado["activo"]) for lado in lados]
    expect(pagina.get_by_role("slider")).to_have_value(str(numero))
    expect(pagina.locator("[data-salud]")).to_have_text(salud)
    especies = [lado["activo"]["especie"] for lado in lados]
    expect(pagina.locator("[data-especie]")).to_have_text(especies, ignore_case=True)


def test_una_repeticion_avanza_retrocede_se_pausa_y_llega_al_final(abrir):
    batalla = terminar(empezar(jugadas="1111b1"))
    pagina = abrir(batalla)
    muestra_el_turno(pagina, batalla, 0)
    pulsar(pagina, "Turno siguiente")
    pagina.clock.run_for(10_000)
    muestra_el_turno(pagina, batalla, 1)
    expect(pagina.locator("#locutor")).to_contain_text("Turno 1. Charmander de ana usa Ascuas")
    velocidad = pagina.get_by_label("Velocidad")
    velocidad.focus()  # As it is after choosing a speed.
    for tecla in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        pagina.keyboard.press(tecla)
    expect(velocidad).to_have_value("1")
    muestra_el_turno(pagina, batalla, 3)
    expect(pagina.locator("#relato h3")).to_have_text(["Inicio", "Turno 1", "Turno 2", "Turno 3"])

    pulsar(pagina, "Reproducir")
    pagina.clock.run_for(4_000)
    pulsar(pagina, "Pausar")
    pausada = int(pagina.get_by_role("slider").input_value())
    pagina.clock.run_for(20_000)
    assert pausada > 4
    muestra_el_turno(pagina, batalla, pausada)

    pagina.keyboard.press("Space")
    pagina.clock.run_for(120_000)
    fin = consultas.cronica(batalla.pk)["fin"]
    expect(pagina.locator(".desenlace")).to_contain_text(f"¡Gana {fin['ganador']}!")
    assert pagina.locator("#relato li").count() == fin["turnos"] + 2
    pulsar(pagina, "Repetir")
    expect(pagina.locator(".desenlace")).to_be_hidden()


def test_el_enlace_compartido_abre_el_mismo_turno_y_la_fecha_es_la_del_lector(abrir):
    batalla = terminar(empezar())
    batalla.creada = "2026-03-01T02:30:00Z"
    batalla.save()
    pagina = abrir(batalla, "?turno=999", TELEFONO, timezone_id="America/Argentina/Buenos_Aires")
    expect(pagina.locator("time")).to_have_text("28 feb 2026, 23:30")
    expect(pagina.locator(".desenlace")).to_be_visible()
    pagina.get_by_role("slider").fill("4")
    expect(pagina).to_have_url(re.compile(r"\?turno=4$"))
    pulsar(pagina, "Compartir")
    pagina.get_by_label("Abrir en el turno 4").check()
    pagina.evaluate("delete Navigator.prototype.clipboard")  # As on plain http.
    pulsar(pagina, "Copiar")
    expect(pagina.get_by_role("button", name="¡Copiado!")).to_be_visible()
    pagina.goto(pagina.get_by_label("Enlace").input_value())
    muestra_el_turno(pagina, batalla, 4)


def test_se_dibuja_al_pokemon_que_entra_y_cae_en_el_mismo_turno(abrir):
    equipos = ("onix", "caterpie", "pidgey"), ("charmander", "squirtle", "pikachu")
    batalla = terminar(empezar(equipos=equipos, jugadas="b1", niveles=(1, 50)))
    pagina = abrir(batalla, reduced_motion="no-preference")
    pagina.clock.pause_at(pagina.evaluate("Date.now()") / 1000 + 60)
    pulsar(pagina, "Turno siguiente")
    expect(pagina.locator(".luchador [especie=caterpie]")).to_have_attribute("tipos", "bicho")
    pagina.clock.run_for(10_000)
    expect(pagina.locator("[data-especie]").first).to_have_text("Onix")
    expect(pagina.get_by_role("img", name="2 de 3 en pie")).to_be_visible()


def test_espacio_reproduce_sea_cual_sea_el_mando_enfocado(abrir):
    pagina = abrir(terminar(empezar()))
    pulsar(pagina, "Turno siguiente")
    for enfocado in ("#siguiente", "#velocidad", "#compartir", "#posicion"):
        pagina.locator(enfocado).focus()
        for rotulo in ("Pausar", "Reproducir"):
            pagina.keyboard.press("Space")
            expect(pagina.locator("#reproducir")).to_have_text(rotulo)


def test_cada_tipo_tiene_emblema_y_color_y_cada_especie_una_insignia_distinta(abrir, catalogo):
    pagina = abrir(terminar(empezar()))
    tipos, insignias = pagina.evaluate(
        """async ([tipos, especies]) => {
          const { tipo, insignia } = await import("/static/batallas/piezas.js");
          const poner = (pieza) => document.body.appendChild(pieza);
          return [
            tipos.map((nombre) => poner(tipo(nombre))).map((pieza) => [
              pieza.querySelector("use").getBBox().width,
              getComputedStyle(pieza).getPropertyValue("--tipo"),
            ]),
            especies.map((e) => poner(insignia(e)).innerHTML.replace(/insignia-\\d+/g, "")),
          ];
        }""",
        [TIPOS, [{"especie": e.nombre, "tipos": e.tipos} for e in catalogo.especies.values()]],
    )
    assert len({color for ancho, color in tipos if ancho and color}) == 18
    assert len(set(insignias)) == 151
