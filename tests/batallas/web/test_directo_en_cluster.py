"""A real battle on real nodes, watched from Chromium."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.apoyo.cluster import ESPERA, empezar, jugar_hasta_el_fin, jugar_turno

PACIENCIA = ESPERA * 1000


def muestra_lo_que_ve(pagina, jugador):
    """`jugador` is on the left, having made the room."""
    activos = [jugador.vista[lado]["activo"] for lado in ("propio", "rival")]
    salud = ["{salud_actual}/{salud_maxima}".format(**activo) for activo in activos]
    turno = str(jugador.vista["turno"] - 1)
    expect(pagina.get_by_role("slider")).to_have_value(turno, timeout=PACIENCIA)
    expect(pagina.locator("[data-salud]")).to_have_text(salud, timeout=PACIENCIA)


@pytest.mark.largo
def test_una_batalla_se_sigue_en_vivo_aunque_muera_el_nodo_de_la_pagina_y_luego_se_repite(
    cluster_propio, abrir_pagina
):
    cluster = cluster_propio
    ana, luis = (cluster.jugador(1, usuario).preparar() for usuario in ("ana", "luis"))
    empezar(ana, luis)
    pagina = abrir_pagina(reduced_motion="reduce")
    pagina.goto(cluster.urls[0])
    pagina.get_by_role("link", name="ana contra luis").click()
    expect(pagina.locator("#situacion")).to_have_text("En vivo", timeout=PACIENCIA)
    pagina.get_by_label("Velocidad").select_option("4")
    jugar_turno(ana, luis)
    muestra_lo_que_ve(pagina, ana)
    assert pagina.errores == []

    otro = cluster.urls[1].replace("http", "ws") + "/ws/"
    with pagina.expect_websocket(lambda enchufe: enchufe.url == otro, timeout=PACIENCIA):
        (nodo,) = (nodo for nodo in cluster.ficha.nodos if nodo.url == cluster.urls[0])
        os.kill(nodo.pid, signal.SIGKILL)
    jugar_turno(ana, luis)
    muestra_lo_que_ve(pagina, ana)
    pagina.get_by_role("button", name="Turno anterior").click()
    expect(pagina.locator("#situacion")).to_have_text("En diferido")
    fin, _ = jugar_hasta_el_fin(ana, luis)
    expect(pagina.locator("#situacion")).to_have_text("Repetición")
    expect(pagina.get_by_role("slider")).to_have_value("1")
    pagina.get_by_role("button", name="Ir al final").click()
    victoria = f"¡Gana {fin['ganador']}!"
    expect(pagina.locator(".desenlace")).to_contain_text(victoria, timeout=PACIENCIA)
    en_vivo = pagina.locator("#relato").inner_text()
    assert all("WebSocket connection" in error or "net::ERR_" in error for error in pagina.errores)
    pagina.errores.clear()

    pagina.clock.install()
    pagina.goto(f"{cluster.urls[1]}/entrenadores/@ana/")
    expect(pagina.locator(".punto").last).to_have_attribute(
        "data-elo", str(fin["recompensa"]["elo_nuevo"])
    )
    pagina.get_by_role("link", name="Ver la batalla").click()
    pagina.wait_for_url(cluster.urls[1] + fin["enlace"])
    pagina.get_by_role("button", name="Reproducir").click()
    pagina.clock.run_for(fin["turnos"] * 6000)
    expect(pagina.locator(".desenlace")).to_contain_text(victoria, timeout=PACIENCIA)
    assert pagina.locator("#relato").inner_text() == en_vivo
