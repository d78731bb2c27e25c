"""The teacher's forms in Chromium."""

import pytest
from playwright.sync_api import expect

from aulas.models import Temporada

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

    pagina.get_by_role("link", name="El curso").click()
    pagina.get_by_label("Cerrar la temporada").fill("Primra")
    pulsar(pagina, "Cerrar", "Temporada Primra cerrada")
    pagina.go_back()
    pagina.get_by_label("Cerrar la temporada").fill("Primera")
    pulsar(pagina, "Cerrar", REPETIDO)
    assert Temporada.objects.count() == 1
