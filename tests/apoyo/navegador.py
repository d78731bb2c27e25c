"""The system's Chromium, driven by Playwright.

Our pages forbid `eval`, so give `wait_for_function` a function (`() => …`), not an expression.
"""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)  # The default 5 seconds is too little on a loaded machine.

ESCRITORIO = {"viewport": {"width": 1280, "height": 800}}
TELEFONO = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# This machine, by a name that is no secure context, as a classroom's address is not.
EN_EL_AULA = "aula.test"
SIN_RED = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {EN_EL_AULA} 127.0.0.1",
]


def ruta_de_chromium():
    # The headless shell is the same engine with no window around it, for a third of the CPU.
    preferido = os.environ.get("CHROMIUM", "chromium-headless-shell")
    nombres = (preferido, "chromium", "chromium-browser", "google-chrome")
    ruta = next(filter(None, map(shutil.which, nombres)), None)
    if ruta is None:
        pytest.skip("Chromium is not installed")
    return ruta


def ruta_de_firefox():
    nombres = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    ruta = next(filter(None, map(shutil.which, nombres)), None)
    if ruta is None:
        pytest.skip("Firefox is not installed")
    return ruta


def barreras(pagina):
    """What axe-core finds against accessibility in the page as it stands, one line an element."""
    return [
        f"{regla['id']} ({regla['impact']}): {nodo['target']}: {nodo['failureSummary']}"
        for regla in Axe().run(pagina).response["violations"]
        for nodo in regla["nodes"]
    ]


@pytest.fixture(scope="module")
def playwright():
    """Its event loop runs in the main thread, so a module that uses it has no async tests."""
    with pytest.MonkeyPatch.context() as parche, sync_playwright() as conductor:
        parche.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield conductor


@pytest.fixture(scope="module")
def navegador(playwright):
    chromium = playwright.chromium.launch(executable_path=ruta_de_chromium(), args=SIN_RED)
    yield chromium
    chromium.close()


def _es_de_la_pagina(mensaje):
    """An open page keeps asking, so it complains whenever a test kills or stops its server."""
    sin_servidor = re.search(
        r"net::ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT|SSL_PROTOCOL)|Connection closed before",
        mensaje.text,
    )
    arrancando = mensaje.location.get("url", "").endswith("/salud")
    return mensaje.type == "error" and not (sin_servidor or arrancando)


def errores_de(pagina):
    return [e for e in pagina.errores if not any(texto in e for texto in pagina.tolerados)]


@pytest.fixture
def abrir_pagina(navegador):
    """Opens pages, and fails the test if one logs an error. Clear `pagina.errores` if expected."""
    paginas = []

    def abrir(tamano=ESCRITORIO, **opciones):
        pagina = navegador.new_context(locale="es", **tamano, **opciones).new_page()
        pagina.errores, pagina.tolerados = [], []
        pagina.on("pageerror", lambda error: pagina.errores.append(str(error)))
        pagina.on("console", lambda m: _es_de_la_pagina(m) and pagina.errores.append(m.text))
        paginas.append(pagina)
        return pagina

    yield abrir
    for pagina in paginas:
        pagina.context.close()
    assert [error for pagina in paginas for error in errores_de(pagina)] == []
