"""The system's Firefox, by WebDriver BiDi. Playwright drives only its own build of it."""

import itertools
import json
import subprocess
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from tests.apoyo.cluster import ESPERA, esperar_a
from tests.apoyo.navegador import ruta_de_firefox

_PREFERENCIAS = {
    "ui.prefersReducedMotion": 1,
    "fission.autostart": False,
    # It reaches this machine, and none of its maker's services.
    "network.proxy.type": 0,
    "network.dns.disabled": True,
}
# The middle of the first element that a finger could tap now.
_CENTRO = """(selector, texto) => {
  for (const uno of document.querySelectorAll(selector)) {
    if (!uno.textContent.includes(texto) || !uno.checkVisibility()) continue;
    uno.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = uno.getBoundingClientRect();
    const punto = [Math.round(x + width / 2), Math.round(y + height / 2)];
    if (uno.contains(document.elementFromPoint(...punto))) return punto;
  }
}"""


class Firefox:
    def __init__(self, enchufe):
        self._enchufe, self._ids = enchufe, itertools.count()
        self.errores = []
        self._enviar("session.new", capabilities={})
        self._enviar("session.subscribe", events=["log.entryAdded"])
        self._pestana = self._enviar("browsingContext.create", type="tab")["context"]

    def _enviar(self, metodo, **parametros):
        id = next(self._ids)
        self._enchufe.send(json.dumps({"id": id, "method": metodo, "params": parametros}))
        while (mensaje := json.loads(self._enchufe.recv(ESPERA))).get("id") != id:
            if mensaje["params"]["level"] == "error":
                self.errores.append(mensaje["params"]["text"])
        assert mensaje["type"] == "success", mensaje
        return mensaje["result"]

    def abrir(self, url, tamano):
        self._enviar("browsingContext.setViewport", context=self._pestana, viewport=tamano)
        self._enviar("browsingContext.navigate", context=self._pestana, url=url, wait="complete")

    def recargar(self):
        self._enviar("browsingContext.reload", context=self._pestana, wait="complete")

    def evaluar(self, funcion, *argumentos):
        hecho = self._enviar(
            "script.evaluate",
            expression=f"JSON.stringify(({funcion})(...{json.dumps(argumentos)}) ?? null)",
            target={"context": self._pestana},
            awaitPromise=False,
        )
        assert hecho["type"] == "success", hecho
        return json.loads(hecho["result"]["value"])

    def hay(self, selector):
        return self.evaluar("(selector) => document.querySelector(selector) !== null", selector)

    def pulsar(self, selector, texto=""):
        x, y = esperar_a(lambda: self.evaluar(_CENTRO, selector, texto))
        boton = [{"type": gesto, "button": 0} for gesto in ("pointerDown", "pointerUp")]
        self._actuar("pointer", [{"type": "pointerMove", "x": x, "y": y}, *boton])

    def teclear(self, texto):
        gestos = ("keyDown", "keyUp")
        self._actuar("key", [{"type": g, "value": tecla} for tecla in texto for g in gestos])

    def _actuar(self, tipo, acciones):
        fuente = {"type": tipo, "id": tipo, "actions": acciones}
        self._enviar("input.performActions", context=self._pestana, actions=[fuente])


@pytest.fixture
def firefox(tmp_path):
    lineas = (f"user_pref({json.dumps(n)}, {json.dumps(v)});\n" for n, v in _PREFERENCIAS.items())
    (tmp_path / "user.js").write_text("".join(lineas))
    orden = [ruta_de_firefox(), "--headless", "--no-remote", "--profile", tmp_path]

    def puerto():
        with suppress(OSError, ValueError):
            return json.loads((tmp_path / "WebDriverBiDiServer.json").read_text())["ws_port"]

    with subprocess.Popen([*orden, "--remote-debugging-port", "0"]) as proceso:
        try:
            url = f"ws://127.0.0.1:{esperar_a(puerto)}/session"
            with connect(url, proxy=None, open_timeout=ESPERA, ping_interval=None) as enchufe:
                yield Firefox(enchufe)
        finally:
            proceso.terminate()
