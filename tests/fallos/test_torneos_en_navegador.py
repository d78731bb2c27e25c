"""The projector's page and the game's screens, in a browser and on real nodes."""

import re

import pytest
from playwright.sync_api import expect

from tests.apoyo.cluster import esperar_a
from tests.apoyo.jugar import MOVIL, EnNavegador
from tests.apoyo.navegador import barreras

PROYECTOR = {"viewport": {"width": 1280, "height": 720}}
# The smallest letter of the players' names, and how many of them are not wholly on the screen.
MEDIDAS = """() => {
  const nombres = [...document.querySelectorAll("#tablero bdi")].filter((n) => n.textContent);
  const letra = (nombre) => parseFloat(getComputedStyle(nombre).fontSize);
  const fuera = nombres.filter((n) => n.getBoundingClientRect().bottom > innerHeight);
  return [nombres.length, Math.min(...nombres.map(letra)) >= 22, fuera.length];
}"""


@pytest.mark.largo
def test_del_codigo_qr_al_podio_sin_recargar_y_con_un_nodo_muerto(banco_sqlite, abrir_pagina):
    banco = banco_sqlite
    profe = EnNavegador(abrir_pagina(MOVIL), banco.urls[1]).entrar(ruta="torneos?nuevo")
    profe.pagina.get_by_label("Nombre").fill("<b>Copa</b>")
    profe.pagina.get_by_label("Pausa").select_option("0")
    profe.pagina.get_by_label("Por turno").select_option("120")
    profe.pagina.get_by_label("Jugadores").fill("4")
    profe.pagina.get_by_label("Minutos").fill("12")
    profe.ve("2 rondas, con batallas de hasta 5:00. Si empieza ya, acaba como muy tarde")
    profe.control("Crear").dblclick()
    ruta = profe.control("Proyectar").get_attribute("href")
    id = int(ruta.split("/")[2])
    assert banco.valor("SELECT count(*) FROM torneos_torneo WHERE nombre = '<b>Copa</b>'") == 1
    pantalla = abrir_pagina(PROYECTOR)
    pantalla.goto(banco.urls[0] + ruta)
    mandos = abrir_pagina(PROYECTOR)
    mandos.goto(banco.urls[0] + "/torneos/")
    guardado = profe.pagina.evaluate("() => ({...localStorage})")
    mandos.evaluate("(guardado) => Object.assign(localStorage, guardado)", guardado)
    mandos.goto(banco.urls[0] + ruta)
    enlace = pantalla.locator("a:has(.qr)").get_attribute("href")

    ana = EnNavegador(abrir_pagina(MOVIL), banco.urls[1])
    ana.entrar(f"Toña{id}", enlace.partition("#/")[2])
    ana.ve("Estás dentro")
    rival, tercero, cuarto = (banco.jugador(1) for _ in range(3))
    for jugador in (tercero, rival, cuarto):
        jugador(f"unirse_torneo {id}")
    expect(pantalla.locator(".apuntados li").first).to_have_text(ana.usuario)
    expect(pantalla.get_by_role("heading", level=1)).to_have_text("<b>Copa</b>")
    expect(pantalla.get_by_role("button", name="Empezar")).to_have_count(0)
    profe.tocar("Empezar")
    ana.esperar_turno(1)
    rival(rival.evento("inicio")["acciones"][0])
    expect(ana.pagina.locator(".limite")).to_have_text(re.compile(r"[45]:\d\d · Tú [12]:\d\d"))
    assert ana.pagina.locator(".limite").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    ana.pagina.wait_for_function("() => document.querySelector('video').currentTime > 0")
    ana.elegir_tres(1, 2, 3)
    ana.esperar_turno(2)
    assert ana.desbordes() == []
    rival("rendirse")

    ana.ve("Vas 1.º de 4")
    ana.tocar("Ver el torneo")
    ana.tocar(f"Mirar {tercero.usuario} – {cuarto.usuario}")
    expect(ana.pagina.locator(".visor")).to_contain_text(cuarto.usuario)
    expect(pantalla.locator("#escena .marcador").first).to_be_visible()
    assert barreras(pantalla) == barreras(ana.pagina) == []
    assert ana.pagina.evaluate("() => document.documentElement.scrollWidth") == 360

    banco.proceso("nodo1").kill()
    mandos.route("**/api/**", lambda ruta: ruta.abort())  # As if it were never restarted.
    cuarto("rendirse")
    ana.esperar_turno(1)
    expect(pantalla.locator("#como-va")).to_have_text(re.compile(r"Ronda 2 de 2 · [45]:\d\d"))
    profe.tocar("Dirigir…")
    expect(mandos.locator("#como-va")).to_contain_text("Ronda 2 de 2")
    mandos.get_by_role("button", name="Pausar").click()
    ana.ve("El torneo está en pausa")
    expect(profe.pagina.locator("dialog[open]")).to_contain_text("En pausa.")
    mandos.get_by_role("button", name="Seguir").click()
    ana.ve("Elige tres")
    tercero("rendirse")
    ana.ve("Vas 1.º de 4")
    profe.tocar(f"Corregir {rival.usuario} – {cuarto.usuario}")
    profe.tocar(f"Gana {cuarto.usuario}")

    ana.ve("Quedas 1.º de 4")
    expect(pantalla.locator(".podio [data-puesto='1']")).to_contain_text(ana.usuario)
    expect(pantalla.locator(".posiciones li").last).to_contain_text(rival.usuario)
    expect(ana.pagina.locator("video")).to_have_count(0)
    profe.tocar(f"Corregir {ana.usuario} – {tercero.usuario}")
    profe.tocar(f"Gana {tercero.usuario}")
    ana.ve("Quedas 2.º de 4")

    otro = tercero("crear_torneo Otra")["id_torneo"]
    ana.pagina.goto(f"{banco.urls[1]}/torneos/{otro}/")
    ana.pagina.get_by_role("link", name="Apuntarme").last.click()
    ana.ve("Estás dentro")
    for pagina in (pantalla, mandos, ana.pagina, profe.pagina):
        pagina.errores[:] = [e for e in pagina.errores if not re.search("WebSocket|net::", e)]


def test_cuarenta_jugadores_caben_y_se_leen_y_quien_organiza_dirige_desde_ahi(
    banco_sqlite, abrir_pagina
):
    banco, pantalla = banco_sqlite, abrir_pagina(PROYECTOR)
    profe = EnNavegador(pantalla, banco.urls[0]).entrar()
    consola = banco.jugador(0, profe.usuario)
    ids = [
        consola(f"crear_torneo Copa sistema={s}")["id_torneo"] for s in ("suizo", "eliminatoria")
    ]
    for id, visibles in zip(ids, (40, 32), strict=True):
        for numero in range(1, 41):
            ((cuenta,),) = banco.sql(
                """INSERT INTO entrenadores_entrenador (username, identidad, rotulo, password,
                       email, is_superuser, is_staff, is_active, date_joined, monedas,
                       cargado, nombre_cargado)
                   VALUES (?, ?, '', '', '', 0, 0, 1, datetime(), 0, '[]', '')
                   RETURNING id""",
                *[f"alumno.{id}.{numero}"] * 2,
            )
            banco.sql(
                "INSERT INTO torneos_inscrito (torneo_id, entrenador_id, siembra, plaza, volvio_en,"
                " fecha) VALUES (?, ?, ?, 'activo', 0, datetime())",
                *(id, cuenta, numero),
            )
        pantalla.goto(f"{banco.urls[0]}/torneos/{id}/")
        assert pantalla.evaluate(MEDIDAS) == [40, True, 0]

        profe.tocar("Empezar")

        expect(pantalla.locator("#como-va")).to_contain_text("Ronda 1 de 6")
        assert pantalla.evaluate(MEDIDAS) == [visibles, True, 0]
        for paso in ("Dirigir…", "Cancelar el torneo", "Sí, cancelarlo"):
            profe.tocar(paso)
        esperar_a(lambda id=id: consola(f"torneo {id}")["estado"] == "cancelado")
