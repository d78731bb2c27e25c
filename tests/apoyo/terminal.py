"""Real terminals: consoles in tmux windows of 80 by 24, on a tmux server of the test's own."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from pokebatalla.lanzador.procesos import orden_propia

# Long enough for a console to start a whole cluster on a loaded machine.
ESPERA = 100


class Ventana:
    def __init__(self, tmux, nombre):
        self._tmux = tmux
        self._destino = "-t", f"={nombre}:"

    def texto(self, *opciones):
        """The screen and all that scrolled off it. `-e` keeps the colours."""
        return self._tmux("capture-pane", "-p", "-S", "-", *opciones, *self._destino).rstrip()

    def pulsar(self, *teclas):
        self._tmux("send-keys", *self._destino, *teclas)

    def escribir(self, texto):
        self.pulsar("-l", texto)

    def teclear(self, linea, hasta=None):
        """Enter a line. With `hasta`, wait for one more match of it than there was."""
        antes = len(re.findall(hasta, self.texto(), re.MULTILINE)) if hasta else 0
        self.escribir(linea)
        self.pulsar("Enter")
        return self.esperar(hasta, antes + 1) if hasta else None

    def esperar(self, patron, veces=1):
        """The last match, once there are that many. `\\Z` is the end of the line being typed."""
        limite = time.monotonic() + ESPERA
        while len(hallados := list(re.finditer(patron, texto := self.texto(), re.M))) < veces:
            assert time.monotonic() < limite, f"No {patron!r} in:\n{texto}"
            time.sleep(0.04)
        return hallados[-1]

    def seguir_el_consejo(self, orden):
        """Type the command that the advice over the prompt spells out."""
        linea = self.esperar(rf"^→ .*?({orden}).*\n.* >\Z")[1]
        self.teclear(linea, hasta=f"^> {re.escape(linea)}$")


@pytest.fixture
def abrir_consola():
    """`abrir_consola(entorno, *argumentos)` gives a `Ventana`, which ends showing `salida=N`."""
    if shutil.which("tmux") is None:
        pytest.skip("tmux is not installed")
    # Not `tmp_path`: a socket's path must be short.
    with tempfile.TemporaryDirectory() as carpeta:
        base = ["tmux", "-u", "-f", os.devnull, "-S", str(Path(carpeta) / "tmux")]
        ventanas = []

        def tmux(*argumentos):
            return subprocess.check_output([*base, *argumentos], encoding="utf-8")

        def abrir(entorno, *argumentos, **variables):
            propias = {n: v for n, v in entorno.items() if n.startswith(("PYTHON", "POKEBATALLA"))}
            asignaciones = [f"{n}={v}" for n, v in {"NO_COLOR": "", **propias, **variables}.items()]
            orden = ["env", "-u", "DJANGO_SETTINGS_MODULE", *asignaciones]
            orden += orden_propia("consola", *argumentos)
            guion, nombre = f"{shlex.join(orden)}; echo salida=$?; read _", f"v{len(ventanas)}"
            tmux("new-session", "-d", "-s", nombre, "-x", "80", "-y", "24", "sh", "-c", guion)
            ventanas.append(Ventana(tmux, nombre))
            return ventanas[-1]

        yield abrir
        if ventanas:
            tmux("kill-server")
