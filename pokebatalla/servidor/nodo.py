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
from typing import Any

import orjson
from daphne.server import Server
from django.conf import settings

from batallas.servicio import ServicioDeBatallas
from nodos import cluster
from nodos.ciclo import CicloDelNodo
from nodos.consumidor import EXTENSION
from nucleo.base import AVERIAS, Base
from nucleo.errores import ErrorDeJuego
from nucleo.protocolo import MAXIMO_DE_MENSAJE
from pokebatalla.asgi import application
from pokebatalla.recolector import Recolector
from pokebatalla.servidor.enchufe import EnchufeDeDaphne
from pokebatalla.servidor.paginas import CUERPO, Paginas, responder
from pokebatalla.servidor.peticion import acotar

registro = logging.getLogger(__name__)
_ESPERA_AL_PARAR = 3
_DESCRIPTORES = (65_536, 10_240)  # macOS may refuse the first.


class ServidorDeNodo(Server):  # type: ignore[misc]
    def __init__(self, nombre: str, url: str, escucha: str) -> None:
        proxy = settings.TRAS_PROXY
        super().__init__(
            self._aplicacion,
            [escucha],
            signal_handlers=False,
            ready_callable=self._al_arrancar,
            websocket_timeout=-1,
            websocket_max_message_size=MAXIMO_DE_MENSAJE,
            websocket_max_frame_size=MAXIMO_DE_MENSAJE,
            proxy_forwarded_address_header="X-Forwarded-For" if proxy else None,
            proxy_forwarded_proto_header="X-Forwarded-Proto" if proxy else None,
        )
        self.nombre, self.url = nombre, url
        self.paginas = Paginas(application)
        self.ciclo: CicloDelNodo | None = None
        self.fallo: ErrorDeJuego | None = None
        self._viva = asyncio.Event()
        self._ultimo_uso = time.monotonic()

    def servir(self) -> None:
        """Until SIGINT or SIGTERM."""
        _permitir_muchos_sockets()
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
        if scope["type"] == "websocket":
            scope["extensions"] = {EXTENSION: protocol}
        elif archivo := getattr(protocol, "archivo", None):
            scope["extensions"] = {CUERPO: archivo}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> None:
        """`_ejecutar` closed the sockets, and daphne's version fails on a finished application."""

    async def _aplicacion(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"].rstrip("/") == "/salud":
            await self._salud(send)
            return
        if scope["type"] == "websocket":
            await self._viva.wait()
            scope["extensions"][EXTENSION] = self.ciclo, scope["extensions"][EXTENSION]
        try:
            if scope["type"] == "http":
                # daphne cancels it soon after its client leaves, but a view's thread goes on.
                await asyncio.shield(self.paginas(scope, receive, send))
            else:
                await application(scope, receive, send)
        finally:
            self._ultimo_uso = time.monotonic()

    async def _salud(self, send: Any) -> None:
        """Answered without the database: the launcher kills a node that does not answer this."""
        ciclo = self.ciclo
        jugadores = len(ciclo.sesiones.jugadores) if ciclo else 0
        informe = {
            "nodo": self.nombre,
            "pid": os.getpid(),
            "padre": os.getppid(),
            "jugadores": jugadores,
            "batallas": len(ciclo.nodo.parte(ServicioDeBatallas).supervisor.buzones)
            if ciclo
            else 0,
            "segundos_sin_uso": 0 if jugadores else round(time.monotonic() - self._ultimo_uso),
        }
        estado = 200 if self._viva.is_set() else 503
        await responder(send, estado, b"application/json", orjson.dumps(informe))

    def _al_arrancar(self) -> None:
        bucle = asyncio.get_event_loop()
        self.ws_factory.protocol = EnchufeDeDaphne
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
        base, avisado = Base(), False
        while True:
            ciclo = CicloDelNodo(self.nombre, self.url, base)
            try:
                await ciclo.registrar()
                self.ciclo, avisado = ciclo, False
                self._viva.set()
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

    async def _exigir_nombre_libre(self, base: Base) -> None:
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
