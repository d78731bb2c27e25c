"""A server's slow work: it queues the backups, and starts a worker whenever a job waits for one."""

import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import Popen

import psutil

from nucleo.bd import sql, wal
from nucleo.trabajos import Trabajador
from pokebatalla.archivos import averias
from pokebatalla.archivos.respaldo import automatico
from pokebatalla.carpeta import CERROJO_DEL_TRABAJADOR, ocupado, sena
from pokebatalla.lanzador import procesos

registro = logging.getLogger(__name__)
_SONDEO = 1
_PAUSA_SI_NO_ARRANCA = 30


def nombre_del_trabajador(carpeta: Path) -> str:
    """It names its queue too, so a job for this folder is done on this machine."""
    return sena(f"{socket.gethostname()}:{carpeta}")


class Encargado(threading.Thread):
    """`with Encargado(…):` around a server's run. Leaving makes the backup of a clean stop.

    It does nothing until the thread `tras` ends, which is how a node stands in for its launcher.
    """

    def __init__(
        self,
        carpeta: Path,
        al_cambiar: Callable[[], object] = bool,
        *,
        respalda: bool = True,
        tras: threading.Thread | None = None,
    ) -> None:
        super().__init__(name="encargado", daemon=True)
        self._carpeta, self._al_cambiar, self._tras = carpeta, al_cambiar, tras
        self._trabajador = Trabajador(nombre_del_trabajador(carpeta))
        self._agenda = automatico.Agenda(self._trabajador.nombre) if respalda else None
        self._proceso: Popen[bytes] | None = None
        self._no_antes_de = 0.0
        self._fin = threading.Event()
        self._lanzando = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The worker's, while there is one."""
        proceso = self._proceso
        return proceso.pid if proceso else None

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, error: object, *_: object) -> None:
        with self._lanzando:  # No `join`: the thread may be waiting for the database.
            self._fin.set()
        if self._proceso and self._proceso.poll() is None:
            with suppress(psutil.Error):
                procesos.detener([psutil.Process(self._proceso.pid)])
        if self._agenda and error is None and not (self._tras and self._tras.is_alive()):
            sql.cerrar()  # It has lain idle since the start.
            automatico.al_terminar()

    def run(self) -> None:
        if self._tras:
            self._tras.join()
        averia = ""
        while not self._fin.wait(_SONDEO):
            try:
                self._atender()
                averia = ""
            except Exception as error:  # Nothing may end the backups.
                prevista = isinstance(error, averias.AVERIAS)
                if averia != (averia := averias.explicar(error) if prevista else repr(error)):
                    registro.error("Los trabajos esperan. %s", averia, exc_info=not prevista)
                sql.cerrar()
        sql.cerrar()

    def _atender(self) -> None:
        if self._proceso and (codigo := self._proceso.poll()) is not None:
            self._proceso = None
            self._al_cambiar()
            if codigo:
                registro.warning("El trabajador terminó (código %s). Lo suyo se repite.", codigo)
            if codigo > 0:
                self._no_antes_de = time.monotonic() + _PAUSA_SI_NO_ARRANCA
        if self._agenda:
            self._agenda.mirar()
        else:  # Checkpoints are for whoever keeps the files, and there may be nobody.
            wal.volcar_si_crecio()
        if self._proceso or time.monotonic() < self._no_antes_de:
            return
        if self._trabajador.hace_falta() and not ocupado(self._carpeta / CERROJO_DEL_TRABAJADOR):
            orden = procesos.orden_propia("trabajador", "--del-servidor", self._trabajador.nombre)
            with self._lanzando:
                if not self._fin.is_set():
                    entorno = procesos.entorno_propio(self._carpeta)
                    self._proceso = procesos.lanzar(orden, self._carpeta, entorno)
            self._al_cambiar()
