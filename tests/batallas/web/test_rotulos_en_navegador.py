"""The browser game shows names as they were typed."""

from playwright.sync_api import expect

from tests.apoyo.jugar import MOVIL, EnNavegador


def test_el_juego_muestra_jugadores_y_equipos_como_se_escribieron(cluster, abrir_pagina):
    yo, rival = cluster.jugador(0, "Iñaki.N"), cluster.jugador(1, "Begoña.N").preparar()
    cluster.dar(yo, "mew", "onix", "abra")
    yo('crear_equipo "Año 1" mew,onix,abra')
    juego = EnNavegador(abrir_pagina(MOVIL), cluster.urls[0]).entrar("Iñaki.N", "equipos")
    expect(juego.pagina.get_by_role("heading", name="Año 1", exact=True)).to_be_visible()
    rival("retar inaki.n")
    juego.ve("Begoña.N te reta")

    juego.pagina.goto(f"{cluster.urls[0]}/clasificacion/?buscar=begona")
    expect(juego.pagina.locator(".cuenta")).to_contain_text("Iñaki.N")
    juego.pagina.locator("#hallado").get_by_role("link", name="Begoña.N").click()
    expect(juego.pagina.locator("tr#hallado")).to_contain_text("Begoña.N")
