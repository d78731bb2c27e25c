"""From inside a node: watching the launcher, which nobody else watches.

It keeps the files, so a frozen one may hold SQLite's only write lock, and stop every battle.
"""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from pokebatalla.lanzador import procesos

registro = logging.getLogger(__name__)
# Counted in looks, one a second: Ctrl-Z stops the nodes with it, and that is no fault.
_PARA_DESPERTARLO = 3
_PARA_PONERLE_FIN = 6


def vigilar_al_lanzador(carpeta: Path) -> threading.Thread | None:
    """The thread that it starts ends when the launcher does."""
    for padre in psutil.Process().parents()[:2]:  # On Windows the first is a stub.
        if lanzador := procesos.propio(padre.pid, carpeta, *procesos.LANZADORES):
            hilo = threading.Thread(target=_vigilar, args=[lanzador], name="guardia", daemon=True)
            hilo.start()
            return hilo
    return None


def _vigilar(lanzador: psutil.Process) -> None:
    parado = 0
    with suppress(psutil.Error):  # It has ended. psutil never signals a pid that was reused.
        while procesos.vive(lanzador):
            time.sleep(1)
            congelado = lanzador.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
            parado = parado + 1 if congelado else 0
            if parado == _PARA_DESPERTARLO:
                registro.warning("El lanzador está congelado. Se le despierta.")
                lanzador.resume()
            elif parado == _PARA_PONERLE_FIN:
                registro.error(
                    "El lanzador no despierta, y se le pone fin. El juego sigue, pero nadie "
                    "reiniciará un nodo que muera: repite «servir»."
                )
                lanzador.kill()
