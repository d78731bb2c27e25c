"""HTTP on a node: Django, a few requests at a time, and what is answered without it."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from html import escape
from importlib import import_module
from typing import IO, Any

import orjson
from django.conf import settings
from django.contrib.auth import get_user
from django.db import connection
from django.http import HttpRequest, parse_cookie

from nucleo import protocolo
from nucleo.bd.sql import AVERIAS
from nucleo.carril import Solicitante
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.web import subidas
from nucleo.web.aforo import Aforo
from pokebatalla.servidor import hilos
from pokebatalla.servidor.estaticos import Aplicacion, EstaticosEnMemoria, es_estatico

# Each busy thread is one more that the event loop waits behind for the interpreter. Requests that
# write get more, since they may all be waiting for a lock.
LECTURAS, ESCRITURAS = 2, 4
MAXIMO_EN_ESPERA = 1000
# The scope's extension that holds a large body, as a file.
CUERPO = "pokebatalla.cuerpo"
_TROZO = 256 * 1024
_PAGINA_DE_ERROR = """<!doctype html><html lang="es"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Pokebatalla</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 36rem; margin: 3rem auto; padding: 0 1rem">
<h1>No se hizo nada</h1><p>{}</p><p><a href="javascript:history.back()">Volver</a></p></html>"""


class Paginas:
    def __init__(self, django: Aplicacion) -> None:
        self._django = django
        self.lecturas = Aforo(LECTURAS, MAXIMO_EN_ESPERA)
        self.escrituras = Aforo(ESCRITURAS, MAXIMO_EN_ESPERA)
        self._hilos = hilos.Hilos()
        self._rutas: asyncio.Task[Any] | None = None
        self._estaticos = EstaticosEnMemoria(self._por_turno)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        sin_django = es_estatico(scope) and CUERPO not in scope.get("extensions", {})
        await (self._estaticos if sin_django else self._por_turno)(scope, receive, send)

    async def _por_turno(self, scope: Any, receive: Any, send: Any) -> None:
        lee = scope["method"] in ("GET", "HEAD")
        archivo = scope.get("extensions", {}).get(CUERPO)
        try:
            await self._cargar_las_rutas()
            async with (self.lecturas if lee else self.escrituras).plaza(_solicitante(scope)):
                recibir = _por_trozos(archivo, receive) if archivo else receive
                atender = self._hilos.en_uno_fijo if lee else hilos.en_uno_nuevo
                await atender(self._django(scope, recibir, send))
        except ErrorDeJuego as error:
            acepta = dict(scope["headers"]).get(b"accept", b"")
            await responder(send, error.estado, *explicar(error, acepta))
        finally:
            if archivo:
                await asyncio.to_thread(archivo.close)

    async def admitido(self, ruta: str, cookies: str) -> int:
        """The largest body that this session may send there. Raises `ErrorDeJuego`."""
        await self._cargar_las_rutas()
        subida = subidas.de_la_ruta(ruta)
        if subida is None:
            return subidas.CUERPO_HABITUAL
        async with self.lecturas.plaza(Solicitante("subidas", hash(cookies))):
            if await asyncio.to_thread(_puede, subida, cookies):
                return subida.maximo
        raise ErrorDeJuego(
            "sin_permiso", "Tu sesión no puede enviar tanto aquí. Entra de nuevo y repite.", 403
        )

    async def _cargar_las_rutas(self) -> None:
        """For its first request, Django would import every view on the event loop."""
        if self._rutas is None:
            self._rutas = asyncio.create_task(asyncio.to_thread(_importar_las_vistas))
        await asyncio.shield(self._rutas)


def _importar_las_vistas() -> None:
    import_module(settings.ROOT_URLCONF)
    # They last for ever, and would be most of each full collection. The price, paid once, is that
    # the cycles of the sockets and battles that are open now are never collected.
    gc.freeze()


def _solicitante(scope: Any) -> Solicitante:
    """A token is not checked yet, so it only divides its address's share, as a section does."""
    seccion = scope["path"].lstrip("/").partition("/")[0]
    token = dict(scope["headers"]).get(b"authorization")
    return Solicitante((scope.get("client") or [""])[0], hash((seccion, token)))


async def responder(send: Any, estado: int, tipo: bytes, cuerpo: bytes) -> None:
    cabeceras = [(b"content-type", tipo), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": estado, "headers": cabeceras})
    await send({"type": "http.response.body", "body": cuerpo})


def explicar(error: ErrorDeJuego, acepta: bytes) -> tuple[bytes, bytes]:
    """A content type and a body: a page for a browser's form, and JSON for anything else."""
    if b"text/html" in acepta:
        return b"text/html; charset=utf-8", _PAGINA_DE_ERROR.format(escape(error.mensaje)).encode()
    return b"application/json", orjson.dumps(protocolo.fallo(error))


def _puede(subida: subidas.Subida, cookies: str) -> bool:
    peticion = HttpRequest()
    clave = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    peticion.session = import_module(settings.SESSION_ENGINE).SessionStore(clave)
    try:
        cuenta = get_user(peticion)
        return cuenta.is_authenticated and subida.puede(cuenta)
    except AVERIAS as error:
        raise base_no_disponible(error) from None
    finally:
        connection.close()


def _por_trozos(archivo: IO[bytes], receive: Any) -> Callable[[], Awaitable[Any]]:
    """daphne would read it all into memory in one go, and Django would then copy it in one go."""
    queda = True

    async def recibir() -> Any:
        nonlocal queda
        if queda:
            if trozo := await asyncio.to_thread(archivo.read, _TROZO):
                return {"type": "http.request", "body": trozo, "more_body": True}
            queda = False
            await asyncio.to_thread(archivo.close)  # Before the system writes it to the disk.
        return await receive()

    return recibir
