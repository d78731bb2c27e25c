"""daphne, with a node living inside it.

daphne has no ASGI lifespan, so the node is started from here, before any player can connect.
"""

import asyncio
import logging
import os
import signal
import sys
import time
from contextlib import suppress
from contextvars import Context
from typing import Any

import orjson
from daphne.server import Server
from django.conf import settings
from twisted.internet.interfaces import ISSLTransport

from batallas.servicio import ServicioDeBatallas
from nodos import cluster
from nodos.ciclo import CicloDelNodo
from nodos.consumidor import EXTENSION
from nodos.local import intentar
from nucleo import direcciones
from nucleo.bd.cola import ColaDeEscritura
from nucleo.bd.sql import AVERIAS
from nucleo.errores import ErrorDeJuego
from nucleo.protocolo import MAXIMO_DE_MENSAJE
from pokebatalla.archivos.atraso import Atraso
from pokebatalla.asgi import application
from pokebatalla.recolector import Recolector
from pokebatalla.servidor.enchufe import EnchufeDeDaphne, aceptar_compresion
from pokebatalla.servidor.paginas import CUERPO, Paginas, explicar, responder
from pokebatalla.servidor.peticion import acotar

registro = logging.getLogger(__name__)
SEGUNDOS_SIN_ESCRIBIR = 5  # Before `/salud` says so.
_SEGUNDOS_ENTRE_MIRADAS = 2
_ESPERA_AL_PARAR = 3
# The event loop gives up the interpreter at every system call, dozens of times in a turn. While a
# thread is drawing a page, it waits this long to get it back. Python's default is 5 ms.
_TURNO_DE_UN_HILO = 0.0003
_DESCRIPTORES = (65_536, 10_240)  # macOS may refuse the first.


class ServidorDeNodo(Server):  # type: ignore[misc]
    def __init__(self, nombre: str, url: str, escuchas: list[str]) -> None:
        proxy = settings.TRAS_PROXY
        super().__init__(
            self._aplicacion,
            escuchas,
            signal_handlers=False,
            ready_callable=self._al_arrancar,
            websocket_timeout=-1,
            # autobahn may cut an inflated message at its limit in silence. The extra byte shows it.
            websocket_max_message_size=MAXIMO_DE_MENSAJE + 1,
            websocket_max_frame_size=MAXIMO_DE_MENSAJE,
            proxy_forwarded_address_header="X-Forwarded-For" if proxy else None,
            proxy_forwarded_proto_header="X-Forwarded-Proto" if proxy else None,
        )
        self.nombre, self.url = nombre, url
        self.paginas = Paginas(application)
        self.ciclo: CicloDelNodo | None = None
        self.fallo: ErrorDeJuego | None = None
        self._atraso = Atraso()
        self._viva = asyncio.Event()
        self._ultimo_uso = time.monotonic()

    def servir(self) -> None:
        """Until SIGINT or SIGTERM."""
        _permitir_muchos_sockets()
        sys.setswitchinterval(_TURNO_DE_UN_HILO)
        self.run()
        if self.fallo:
            raise self.fallo

    def listen_error(self, failure: Any) -> None:
        self.fallo = ErrorDeJuego(
            "puerto_ocupado",
            f"No se puede escuchar en {self.url} ({failure.getErrorMessage()}). "
            "Elige otro con --puerto o --host.",
        )
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        _admitir_como_nombre(scope["server"][0])
        if scope["type"] == "websocket":
            scope["extensions"] = {EXTENSION: protocol}
            scope["scheme"] = _esquema_de(protocol)
        elif archivo := getattr(protocol, "archivo", None):
            scope["extensions"] = {CUERPO: archivo}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> None:
        """`_ejecutar` closed the sockets, and daphne's version fails on a finished application."""

    async def _aplicacion(self, scope: Any, receive: Any, send: Any) -> None:
        ruta = scope["path"].rstrip("/") if scope["type"] == "http" else None
        if ruta in ("/salud", "/metricas"):
            await responder(send, *(self._salud() if ruta == "/salud" else self._metricas(scope)))
            return
        if scope["type"] == "websocket":
            await self._viva.wait()
            scope["extensions"][EXTENSION] = self.ciclo, scope["extensions"][EXTENSION]
        try:
            if scope["type"] == "http":
                # daphne cancels it soon after its client leaves, but a view's thread goes on.
                # A pipelined request would inherit the context, and the thread, of the last one.
                pagina = asyncio.create_task(self.paginas(scope, receive, send), context=Context())
                await asyncio.shield(pagina)
            else:
                await application(scope, receive, send)
        finally:
            self._ultimo_uso = time.monotonic()

    def _salud(self) -> tuple[int, bytes, bytes]:
        """Answered without the database: the launcher kills a node that does not answer this."""
        jugadores, batallas, sin_escribir = self._cifras()
        informe = {
            "nodo": self.nombre,
            "pid": os.getpid(),
            "padre": os.getppid(),
            "unido": self._viva.is_set(),
            "jugadores": jugadores,
            "batallas": batallas,
            "segundos_sin_uso": 0 if jugadores else round(time.monotonic() - self._ultimo_uso),
            "segundos_sin_escribir": int(sin_escribir),
        }
        sano = self._viva.is_set() and sin_escribir < SEGUNDOS_SIN_ESCRIBIR
        return 200 if sano else 503, b"application/json", orjson.dumps(informe)

    def _metricas(self, scope: Any) -> tuple[int, bytes, bytes]:
        from pokebatalla import metricas  # Most nodes are never asked.

        try:
            metricas.exigir_permiso(scope)
        except ErrorDeJuego as error:
            return error.estado, *explicar(error, b"")
        jugadores, batallas, sin_escribir = self._cifras()
        texto = metricas.redactar(
            batallas=batallas,
            sockets=jugadores,
            nodos=len(self.ciclo.nodo.miembros) if self.ciclo else 0,
            peticiones_en_espera=self.paginas.lecturas.en_espera
            + self.paginas.escrituras.en_espera,
            sin_escribir_seconds=sin_escribir,
            atraso_de_archivos_seconds=self._atraso.segundos,
        )
        return 200, metricas.TIPO, texto

    def _cifras(self) -> tuple[int, int, float]:
        """Open sockets, running battles, and seconds since a heartbeat was last written."""
        if self.ciclo is None:
            return 0, 0, 0
        nodo = self.ciclo.nodo
        buzones = nodo.parte(ServicioDeBatallas).supervisor.buzones
        return len(self.ciclo.sesiones.jugadores), len(buzones), nodo.segundos_sin_escribir

    async def _mirar_los_archivos(self, base: ColaDeEscritura) -> None:
        while True:
            await intentar(lambda: base.consultar(self._atraso.mirar))
            await asyncio.sleep(_SEGUNDOS_ENTRE_MIRADAS)

    def _al_arrancar(self) -> None:
        bucle = asyncio.get_event_loop()
        self.ws_factory.protocol = EnchufeDeDaphne
        # Left out, `allowNullOrigin` would be reset. The consumer is what judges an origin.
        self.ws_factory.setProtocolOptions(
            perMessageCompressionAccept=aceptar_compresion, allowNullOrigin=True
        )
        acotar(self.http_factory)
        Recolector().instalar(bucle)
        self._tarea = bucle.create_task(self._ejecutar())
        self._tarea.add_done_callback(self._al_terminar)
        for senal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(senal, lambda *_: bucle.call_soon_threadsafe(self._parar))

    def _parar(self) -> None:
        if not self._tarea.cancelling():
            self._tarea.cancel()

    def _al_terminar(self, tarea: "asyncio.Task[None]") -> None:
        if not tarea.cancelled() and (error := tarea.exception()):
            if not isinstance(error, ErrorDeJuego):
                registro.error("%s falló.", self.nombre, exc_info=error)
                error = ErrorDeJuego("error_interno", f"{self.nombre} falló: {error}")
            self.fallo = error
        self.stop()

    async def _ejecutar(self) -> None:
        base, avisado = ColaDeEscritura(), False
        while True:
            ciclo = CicloDelNodo(self.nombre, self.url, base)
            try:
                await ciclo.registrar()
                self.ciclo, avisado = ciclo, False
                self._viva.set()
                ciclo.nodo.lanzar(self._mirar_los_archivos(base))
                await ciclo.ejecutar()
            except AVERIAS as error:
                if not avisado:
                    registro.error("%s no puede usar la base de datos: %s", self.nombre, error)
                avisado = True
            except cluster.Expulsado:
                registro.warning("%s: el clúster lo dio por caído. Vuelve a entrar.", self.nombre)
            except asyncio.CancelledError:
                ciclo.detener()
                with suppress(TimeoutError):
                    await asyncio.wait_for(ciclo.retirarse(), _ESPERA_AL_PARAR)
                raise
            finally:
                self._viva.clear()
                ciclo.detener()
            await self._exigir_nombre_libre(base)

    async def _exigir_nombre_libre(self, base: ColaDeEscritura) -> None:
        """Two processes with one name would expel each other for ever."""
        propio = self.ciclo and self.ciclo.nodo.id
        try:
            miembros = await base.leer(cluster.miembros)
        except AVERIAS:
            miembros = []
        if propio and any(m.nombre == self.nombre and m.id != propio for m in miembros):
            raise ErrorDeJuego(
                "nombre_de_nodo_repetido",
                f"Otro proceso entró con el nombre {self.nombre}. Da a cada nodo su --nombre.",
            )
        await asyncio.sleep(cluster.SEGUNDOS_POR_LATIDO)


def _admitir_como_nombre(propia: str) -> None:
    """The address that a client connected to is ours, even if a change of Wi-Fi just gave it."""
    nombre = direcciones.entre_corchetes(propia.removeprefix("::ffff:"))
    if nombre not in settings.ALLOWED_HOSTS:
        settings.ALLOWED_HOSTS.append(nombre)


def _esquema_de(enchufe: Any) -> str:
    """daphne leaves it out of a WebSocket's scope, and keeps only what a declared proxy said."""
    propio = "wss" if ISSLTransport.providedBy(enchufe.transport) else "ws"
    return getattr(enchufe, "client_scheme", None) or propio


def _permitir_muchos_sockets() -> None:
    """A shell's usual limit is 1024 open files, or 256 on macOS. The system allows far more."""
    if sys.platform != "win32":
        import resource

        actual, tope = resource.getrlimit(resource.RLIMIT_NOFILE)
        for pedido in _DESCRIPTORES:
            nuevo = pedido if tope == resource.RLIM_INFINITY else min(pedido, tope)
            with suppress(ValueError, OSError):
                if 0 <= actual < nuevo:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (nuevo, tope))
                return
