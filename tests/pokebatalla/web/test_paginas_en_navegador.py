"""Getting around the site, in Chromium."""

import re

from django.conf import settings
from playwright.sync_api import expect

from batallas.models import Resultado
from entrenadores.models import Entrenador, Pokemon
from tests.apoyo.cronicas import empezar, terminar
from tests.apoyo.navegador import TELEFONO
from tests.apoyo.puntos import puntuar
from tests.aulas.conftest import Docente

LARGO = "w" * 24


def test_ninguna_pagina_se_sale_de_un_telefono_estrecho(abrir_pagina, live_server, catalogo):
    entrenador = Entrenador.objects.create(username=LARGO)
    entrenador.puntuaciones.create(variante="clasica", victorias=1000)
    Pokemon.objects.bulk_create(
        Pokemon(entrenador=entrenador, especie_id=e.id) for e in catalogo.especies.values()
    )
    batalla = terminar(empezar((LARGO, "m" * 24)), elo=1016)
    pagina = abrir_pagina({**TELEFONO, "viewport": {"width": 320, "height": 640}})
    rutas = [
        "",
        "clasificacion/",
        f"entrenadores/@{LARGO}/",
        "batallas/",
        f"batallas/{batalla.pk}/",
    ]
    for ruta in rutas:
        pagina.goto(f"{live_server.url}/{ruta}")
        assert pagina.evaluate("document.documentElement.scrollWidth") == 320, ruta
    enlaces = pagina.locator(".cabecera nav a").all()
    assert len({enlace.bounding_box()["y"] for enlace in enlaces}) == 1, "The navigation wraps"


def test_se_llega_a_entrenadores_de_nombre_raro_y_se_filtra_su_coleccion(
    abrir_pagina, live_server, catalogo
):
    pagina = abrir_pagina()
    for nombre in ("..", "a.b-c", "пётр"):
        entrenador = Entrenador.objects.create(username=nombre)
        for especie in ("onix", "zubat"):
            entrenador.inventario.create(especie_id=catalogo.especies[especie].id)
        pagina.goto(f"{live_server.url}/clasificacion/")
        pagina.get_by_role("link", name=nombre, exact=True).click()
        expect(pagina.get_by_role("heading", level=1)).to_have_text(nombre)
    pagina.get_by_role("searchbox", name="Especie").fill("zub")
    pagina.keyboard.press("Enter")
    expect(pagina.locator(".cromo h3")).to_have_text(["Zubat"])


def test_con_el_teclado_se_llega_a_una_batalla_que_empezo_sin_recargar(abrir_pagina, live_server):
    pagina = abrir_pagina()
    pagina.clock.install()
    pagina.route_web_socket("**/ws/", lambda _: None)  # Django's test server has no sockets.
    pagina.goto(f"{live_server.url}/batallas/")
    expect(pagina.get_by_text("La arena está libre")).to_be_visible()
    empezar()
    pagina.clock.run_for(3000)
    enlace = pagina.get_by_role("link", name="ana contra luis")
    expect(enlace).to_be_visible()
    # The skip link, then Jugar, the copy button, the download and the battle.
    for tecla in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab"):
        pagina.keyboard.press(tecla)
    expect(enlace).to_be_focused()
    pagina.keyboard.press("Enter")
    expect(pagina.locator("#situacion")).to_have_text("En vivo")


def test_las_paginas_abiertas_siguen_cada_variante_y_cada_anulacion(
    abrir_pagina, live_server, catalogo
):
    docente = Docente("marta", "2.º B")
    ana, _ = docente.alumno("ana", "Ana Ríos"), docente.alumno("luis")
    batalla = terminar(empezar(), elo=1016)
    rutas = ("/", "/clasificacion/?buscar=ana", "/entrenadores/@ana/", f"/batallas/{batalla.pk}/")
    paginas = portada, escalera, ficha, repeticion, suya = [abrir_pagina() for _ in range(5)]
    sesion = docente.cookies[settings.SESSION_COOKIE_NAME]
    suya.context.add_cookies([{"name": sesion.key, "value": sesion.value, "url": live_server.url}])
    for pagina, ruta in zip(paginas, (*rutas, docente.ruta("clasificacion/")), strict=True):
        pagina.goto(live_server.url + ruta)
    escalera.get_by_role("link", name="Espejo").click()
    expect(escalera.locator("#hallado")).to_contain_text("ana")
    expect(portada.locator(".combate footer")).to_contain_text("Ganó")

    puntuar(ana.pk, "espejo", elo=1071, victorias=6, derrotas=1)
    Resultado.objects.update(anulada=True)

    expect(portada.get_by_role("heading", name="Los mejores")).to_have_text("Los mejores en espejo")
    expect(portada.locator(".combate footer")).to_contain_text("Anulada")
    expect(portada.locator(".combate insignia-de-especie > svg")).to_have_count(2)
    expect(escalera.locator("#hallado")).to_contain_text("1071")
    expect(ficha.locator(".marcadores")).to_have_text(
        re.compile(r"^\s*Espejo\s+Elo1071\s+Puesto1.º\s+Victorias6\s+Derrotas1\s*$")
    )
    expect(ficha.locator(".historial .etiqueta")).to_have_text("Anulada")
    expect(repeticion.locator("#anulada")).to_contain_text("no cuenta")
    expect(suya.get_by_role("row", name="Ana Ríos")).to_contain_text("6–1")
    with escalera.expect_response(lambda respuesta: respuesta.status == 204):
        pass
