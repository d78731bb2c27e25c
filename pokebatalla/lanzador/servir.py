"""The launcher: starts Redis and the nodes, keeps them running, and stops them."""

import logging
import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from nodos import cluster
from nucleo import direcciones
from nucleo.bd import sql
from nucleo.bd.sql import AVERIAS
from nucleo.errores import ErrorDeJuego
from pokebatalla.archivos.respaldo import regreso
from pokebatalla.archivos.sincronizador import sincronizando
from pokebatalla.lanzador import (
    anuncio,
    ficha,
    local,
    procesos,
    puertos,
    redis,
    redis_ajeno,
    revision,
)
from pokebatalla.lanzador.encargado import Encargado
from pokebatalla.lanzador.hijos import Hijo, HijoNodo
from pokebatalla.preparacion import preparar

registro = logging.getLogger(__name__)
_FALLOS_AL_ARRANCAR = 2


@dataclass(frozen=True)
class Opciones:
    puerto: int | None  # None: the first that is free.
    nodos: int
    host: str
    tls: bool
    apagar_tras: int | None  # Seconds unused.

    @property
    def con_puertos_seguros(self) -> bool:
        """Each node also listens with HTTPS, for teachers on other machines, after all the rest."""
        solo_aqui = self.host not in direcciones.TODAS and direcciones.es_local(self.host)
        return not (self.tls or solo_aqui or settings.TRAS_PROXY)


class Lanzador:
    def __init__(self, opciones: Opciones) -> None:
        self.opciones = opciones
        self.carpeta: Path = settings.DATOS
        self.redis: Hijo | None = None
        self.nodos: list[HijoNodo] = []
        self.encargado = Encargado(self.carpeta, self._anotar)
        self._parar = threading.Event()
        self._anotando = threading.Lock()

    def servir(self) -> None:
        """Until SIGINT or SIGTERM."""
        os.chdir(self.carpeta)  # See `procesos.propio`.
        for nombre in ("SIGINT", "SIGTERM", "SIGHUP"):
            senal = getattr(signal, nombre, None)
            if senal and not (nombre == "SIGHUP" and signal.getsignal(senal) == signal.SIG_IGN):
                signal.signal(senal, self._al_recibir_senal)
        with self._en_exclusiva():
            local.limpiar(self.carpeta)
            propio = None if settings.REDIS_URL else redis.preparar(self.carpeta)
            cuantos = self.opciones.nodos if settings.REDIS_URL or propio else 1
            if cuantos < self.opciones.nodos:
                anuncio.decir(f"No hay Redis: el juego corre en un nodo. {redis.como_instalarlo()}")
            puerto = self._elegir_puerto(cuantos)
            if settings.REDIS_URL:
                redis_ajeno.exigir_que_sirva(settings.REDIS_URL)
            preparar()
            perdida = regreso.tras_una_perdida()
            with self.encargado, sincronizando():
                try:
                    self._arrancar(propio, puerto, cuantos)
                    if perdida:  # Again, since the welcome has pushed it off the screen.
                        anuncio.decir(f"\n{perdida}\n")
                    self._esperar()
                finally:
                    self._detener()

    def _al_recibir_senal(self, *_: object) -> None:
        # From another thread: the main one may be holding the event's lock.
        threading.Thread(target=self._parar.set).start()

    @contextmanager
    def _en_exclusiva(self) -> Iterator[None]:
        """One launcher per data folder. One that a console left running makes way."""
        anterior = ficha.leer(self.carpeta)
        if anterior and anterior.temporal and self.opciones.apagar_tras is None:
            local.avisar_al_lanzador(self.carpeta)
            espera = 20
        else:
            espera = 1
        cerrojo = FileLock(self.carpeta / "servidor.lock")
        try:
            cerrojo.acquire(espera, poll_interval=0.01)
        except Timeout:
            donde = f", en {anterior.nodos[0].url}" if anterior and anterior.nodos else ""
            raise ErrorDeJuego(
                "servidor_en_marcha",
                f"Ya hay un servidor para {self.carpeta}{donde}. Entra con «consola», páralo con "
                "«detener», o elige otra carpeta con POKEBATALLA_DATOS.",
            ) from None
        try:
            yield
        finally:
            cerrojo.release()

    def _elegir_puerto(self, cuantos: int) -> int:
        host, puerto = self.opciones.host, self.opciones.puerto
        if self.opciones.con_puertos_seguros:
            cuantos *= 2
        if puerto is None:
            return puertos.libres(host, cuantos, desde=puertos.PUERTO_HABITUAL)
        puertos.exigir_libres(host, puerto, cuantos)
        return puerto

    def _arrancar(self, propio: redis.RedisPropio | None, puerto: int, cuantos: int) -> None:
        host, con_tls = self.opciones.host, self.opciones.tls
        comunes = ["--host", host, "--preparado"]
        huella = None
        if con_tls or self.opciones.con_puertos_seguros:
            from pokebatalla.lanzador import tls  # 8 MB that most launchers never need.

            certificado = tls.preparar(self.carpeta, direcciones.nombres_propios(host))
            comunes += ["--certificado", str(certificado.ruta), "--llave", str(certificado.llave)]
            huella = certificado.huella
        if propio:
            arrancar = partial(
                procesos.lanzar, propio.orden, self.carpeta, None, subprocess.DEVNULL
            )
            self.redis = Hijo("Redis", arrancar, self._anotar)
        entorno = procesos.entorno_propio(
            self.carpeta, **({"REDIS_URL": propio.url} if propio else {})
        )
        nombres = [f"nodo{numero + 1}" for numero in range(cuantos)]
        _dar_de_baja(*nombres)
        for suyo, nombre in enumerate(nombres, puerto):
            url = direcciones.url_de(host, suyo, con_tls)
            seguro = suyo + cuantos if self.opciones.con_puertos_seguros else 0
            orden = procesos.orden_propia(
                *("nodo", "--nombre", nombre, "--puerto", str(suyo), "--url", url, *comunes),
                *("--puerto-seguro", str(seguro)),
            )
            arrancar = partial(procesos.lanzar, orden, self.carpeta, entorno)
            aqui = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            desde_aqui = direcciones.url_de(aqui, suyo, con_tls)
            https = direcciones.url_de(aqui, seguro or suyo, tls=True) if huella else None
            baja = partial(_dar_de_baja, nombre)
            self.nodos.append(HijoNodo(nombre, desde_aqui, https, arrancar, self._anotar, baja))
        self._anotar()
        for hijo in self._hijos:
            hijo.vigilar()
        while not all(nodo.salud.get("listo") for nodo in self.nodos):
            if caido := next(
                (h for h in self._hijos if h.fallos_seguidos >= _FALLOS_AL_ARRANCAR), None
            ):
                raise ErrorDeJuego(
                    "arranque_fallido", f"{caido.nombre} no arranca. Mira la causa arriba."
                )
            if self._parar.wait(0.02):
                return
        anuncio.bienvenida(self.carpeta, [n.en_marcha for n in self.nodos], host, huella)

    def _esperar(self) -> None:
        argumentos = self.nodos, self._parar
        threading.Thread(target=revision.revisar_sin_fin, args=argumentos, daemon=True).start()
        limite = self.opciones.apagar_tras
        while not self._parar.wait(1):
            if limite and all(n.salud.get("segundos_sin_uso", 0) >= limite for n in self.nodos):
                registro.info("Nadie usa el servidor desde hace %s s. Se apaga.", limite)
                return

    @property
    def _hijos(self) -> list[Hijo]:
        return [*self.nodos, *filter(None, [self.redis])]

    def _anotar(self) -> None:
        with self._anotando:
            actual = ficha.Ficha(
                [nodo.en_marcha for nodo in self.nodos],
                self.redis.proceso.pid if self.redis else None,
                os.getpid(),
                self.opciones.apagar_tras is not None,
                self.encargado.pid,
            )
            try:
                if not self._parar.is_set():
                    actual.guardar(self.carpeta)
            except OSError as error:
                registro.error("No se pudo escribir %s: %s", ficha.NOMBRE, error)

    def _detener(self) -> None:
        self._parar.set()
        for hijo in self._hijos:
            hijo.soltar()
        for grupo in (self.nodos, [self.redis] if self.redis else []):
            vivos = []
            for hijo in grupo:
                with suppress(psutil.Error):
                    vivos += (
                        [psutil.Process(hijo.proceso.pid)] if hijo.proceso.poll() is None else []
                    )
            procesos.detener(vivos)
        with self._anotando, suppress(OSError):
            (self.carpeta / ficha.NOMBRE).unlink(missing_ok=True)
            (self.carpeta / "redis.conf").unlink(missing_ok=True)


def _dar_de_baja(*nombres: str) -> None:
    """Tell the others now, so that they adopt its battles without waiting to miss its heartbeat."""
    with suppress(*AVERIAS), sql.transaccion():
        cluster.dar_de_baja(nombres)
    connection.close()
