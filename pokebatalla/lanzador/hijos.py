"""The launcher's children, each watched by a thread that restarts it."""

import logging
import threading
import time
from collections.abc import Callable
from subprocess import Popen
from typing import Any

from pokebatalla.lanzador import ficha

registro = logging.getLogger(__name__)
# A node frozen inside a transaction holds SQLite's only write lock, and stops everyone.
SEGUNDOS_SIN_CONTESTAR = 5
_SEGUNDOS_PARA_ARRANCAR = 60
_SEGUNDOS_ENTRE_SONDEOS = 1
_SEGUNDOS_ENTRE_SONDEOS_SIN_USO = 2
_SEGUNDOS_SIN_USO = 5
_VIDA_BREVE = 5
_ESPERA_MAXIMA = 5


class Hijo:
    def __init__(
        self, nombre: str, arrancar: Callable[[], Popen[bytes]], al_cambiar: Callable[[], None]
    ) -> None:
        self.nombre = nombre
        self.fallos_seguidos = 0
        self._arrancar = arrancar
        self._al_cambiar = al_cambiar
        self._soltado = threading.Event()
        self._cerrojo = threading.Lock()
        self.proceso = arrancar()
        self._hilo = threading.Thread(target=self._vigilar, name=nombre, daemon=True)

    def vigilar(self) -> None:
        self._hilo.start()

    def soltar(self) -> None:
        """From now on `proceso` is not replaced."""
        with self._cerrojo:
            self._soltado.set()

    def _acompanar(self) -> bool:
        """Return when the process has ended: true if it had been working."""
        nacio = time.monotonic()
        self.proceso.wait()
        return time.monotonic() - nacio > _VIDA_BREVE or self.proceso.returncode < 0

    def _tras_morir(self) -> None:
        pass

    def _vigilar(self) -> None:
        while True:
            self.fallos_seguidos = 0 if self._acompanar() else self.fallos_seguidos + 1
            # Ctrl-C reaches the children too, and may end one before the launcher has heard it.
            if self._soltado.wait(min(0.05 + self.fallos_seguidos, _ESPERA_MAXIMA)):
                return
            codigo = self.proceso.returncode
            registro.warning("%s terminó (código %s). Se reinicia.", self.nombre, codigo)
            self._tras_morir()
            with self._cerrojo:
                if self._soltado.is_set():
                    return
                try:
                    self.proceso = self._arrancar()
                except OSError as error:
                    registro.error("No se pudo reiniciar %s: %s", self.nombre, error)
                    self._soltado.wait(_ESPERA_MAXIMA)
            self._al_cambiar()


class HijoNodo(Hijo):
    """Also killed when it stops answering."""

    def __init__(
        self,
        nombre: str,
        url: str,
        https: str | None,
        arrancar: Callable[[], Popen[bytes]],
        al_cambiar: Callable[[], None],
        dar_de_baja: Callable[[], None],
    ) -> None:
        super().__init__(nombre, arrancar, al_cambiar)
        self.url, self.https = url, https
        self.salud: dict[str, Any] = {}
        self._dar_de_baja = dar_de_baja

    @property
    def en_marcha(self) -> ficha.NodoEnMarcha:
        return ficha.NodoEnMarcha(self.nombre, self.url, self.proceso.pid, self.https)

    def _acompanar(self) -> bool:
        self.salud, contesto, arranco = {}, False, False
        # Silence is counted in probes, so a laptop that slept does not kill its nodes on waking.
        callado = 0.0
        # `Popen.wait` with a timeout would poll twenty times a second.
        espera = threading.Thread(target=self.proceso.wait, name=self.nombre, daemon=True)
        espera.start()
        while True:
            arranco = arranco or bool(self.salud.get("listo"))
            pausa = self._entre_sondeos() if arranco and self.salud else 0.05
            espera.join(pausa)
            if not espera.is_alive():
                self.salud = {}
                return contesto or self.proceso.returncode < 0
            antes = time.monotonic()
            self.salud = ficha.salud(self.en_marcha, _SEGUNDOS_ENTRE_SONDEOS) or {}
            callado += pausa + min(time.monotonic() - antes, _SEGUNDOS_ENTRE_SONDEOS)
            if self.salud or self._soltado.is_set():  # One that is stopping has its own deadline.
                contesto, callado = True, 0.0
            elif callado > (SEGUNDOS_SIN_CONTESTAR if contesto else _SEGUNDOS_PARA_ARRANCAR):
                registro.warning("%s no contesta. Se le pone fin.", self.nombre)
                self.proceso.kill()
                espera.join()

    def _entre_sondeos(self) -> float:
        sin_uso = self.salud["segundos_sin_uso"] >= _SEGUNDOS_SIN_USO and not self.salud["batallas"]
        return _SEGUNDOS_ENTRE_SONDEOS_SIN_USO if sin_uso else _SEGUNDOS_ENTRE_SONDEOS

    def _tras_morir(self) -> None:
        self._dar_de_baja()
