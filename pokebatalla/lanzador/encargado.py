"""A server's slow work: it queues the backups, and starts workers whenever jobs wait for them."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from uuid import UUID

import psutil

from nucleo import trabajos
from nucleo.bd import sql, wal
from nucleo.trabajos import Trabajador
from pokebatalla.archivos import averias
from pokebatalla.archivos.respaldo import automatico
from pokebatalla.carpeta import cerrojo_de_trabajador, ocupado, sena
from pokebatalla.lanzador import procesos

registro = logging.getLogger(__name__)
_SONDEO = 0.5
_PAUSA_SI_NO_ARRANCA = 30
_MAXIMO_DE_NUCLEOS = 8  # Each worker takes memory, and two connections to PostgreSQL.
# A job that has taken this much CPU gets a worker to itself, so that nobody waits behind it. By
# the clock, every job on a busy machine would be long, and more workers would only slow them all.
_SEGUNDOS_DE_UNO_LARGO = 3
_MAXIMO_DE_LARGOS = 4


def nombre_del_trabajador(carpeta: Path) -> str:
    """It names its queue too, so a job for this folder is done on this machine."""
    return sena(f"{socket.gethostname()}:{carpeta}")


class Plantilla:
    """How many workers the common queue calls for."""

    def __init__(self, nucleos: int) -> None:
        self._nucleos = min(nucleos, _MAXIMO_DE_NUCLEOS)
        self.maximo = self._nucleos + _MAXIMO_DE_LARGOS
        self._vistos: dict[UUID, float] = {}  # Its worker's CPU time when each job was first seen.

    def cuantos(self, carga: trabajos.Carga, cpu: Callable[[str], float]) -> int:
        """`cpu` gives the seconds that the worker of that name has used. It is slow."""
        llenos = carga.en_curso if len(carga.en_curso) >= self._nucleos else {}
        ahora = {id: cpu(nombre) for id, nombre in llenos.items()}
        self._vistos = {id: self._vistos.get(id, gasto) for id, gasto in ahora.items()}
        largos = sum(ahora[id] - self._vistos[id] >= _SEGUNDOS_DE_UNO_LARGO for id in ahora)
        return min(self.maximo, self._nucleos + largos, carga.esperan + len(carga.en_curso))


def _con_sus_hijos(proceso: "Popen[bytes]") -> list[psutil.Process]:
    suyo = psutil.Process(proceso.pid)
    return [suyo, *suyo.children(recursive=True)]


def _nucleos() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
        self._plantilla, nombre = Plantilla(_nucleos()), nombre_del_trabajador(carpeta)
        otros = (f"{nombre}-{puesto}" for puesto in range(1, self._plantilla.maximo))
        self._trabajadores = [*map(Trabajador, (nombre, *otros))]
        self._agenda = automatico.Agenda(nombre) if respalda else None
        self._procesos: dict[int, Popen[bytes]] = {}  # By place in `_trabajadores`.
        self._no_antes_de = 0.0
        self._fin = threading.Event()
        self._lanzando = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The first worker's, while it runs."""
        proceso = self._procesos.get(0)
        return proceso.pid if proceso else None

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, error: object, *_: object) -> None:
        with self._lanzando:  # No `join`: the thread may be waiting for the database.
            self._fin.set()
        vivos = []
        for proceso in list(self._procesos.values()):
            with suppress(psutil.Error):
                # A worker's child would play a slow bot's battle to its end.
                vivos += _con_sus_hijos(proceso) if proceso.poll() is None else []
        procesos.detener(vivos)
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
        self._recoger()
        if self._agenda:
            self._agenda.mirar()
        else:  # Checkpoints are for whoever keeps the files, and there may be nobody.
            wal.volcar_si_crecio()
        if time.monotonic() < self._no_antes_de or not self._trabajadores[0].hay_pendientes():
            return
        carga = trabajos.carga()
        cuantos = max(1, self._plantilla.cuantos(carga, self._cpu))
        for puesto, trabajador in enumerate(self._trabajadores):
            # One that died with a job in hand takes it up again sooner than any other could.
            le_toca = puesto < cuantos or trabajador.nombre in carga.en_curso.values()
            if le_toca and puesto not in self._procesos and trabajador.hace_falta():
                self._lanzar(puesto)

    def _cpu(self, nombre: str) -> float:
        """With its children's, which run the bots. Another machine's worker has used none here."""
        for puesto, proceso in self._procesos.items():
            if self._trabajadores[puesto].nombre == nombre:
                with suppress(psutil.Error):
                    return sum(sum(uno.cpu_times()[:4]) for uno in _con_sus_hijos(proceso))
        return 0

    def _recoger(self) -> None:
        for puesto, proceso in list(self._procesos.items()):
            if (codigo := proceso.poll()) is None:
                continue
            del self._procesos[puesto]
            self._al_cambiar()
            if codigo:
                registro.warning("El trabajador terminó (código %s). Lo suyo se repite.", codigo)
            if codigo > 0:
                self._no_antes_de = time.monotonic() + _PAUSA_SI_NO_ARRANCA

    def _lanzar(self, puesto: int) -> None:
        if ocupado(cerrojo_de_trabajador(self._carpeta, puesto)):
            return
        nombre = self._trabajadores[puesto].nombre
        orden = procesos.orden_propia("trabajador", "--del-servidor", nombre, f"--puesto={puesto}")
        with self._lanzando:
            if not self._fin.is_set():
                entorno = procesos.entorno_propio(self._carpeta)
                self._procesos[puesto] = procesos.lanzar(orden, self._carpeta, entorno)
        self._al_cambiar()
