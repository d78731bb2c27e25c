"""Static files from memory. A class that scans a code asks for two thousand at once.

What is kept is Django's own reply, so its middleware decides every header. ServeStatic's ASGI app
would know nothing of those, nor compress, and it starts a thread for each file that it sends.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.middleware.gzip import re_accepts_gzip

Aplicacion = Callable[[Any, Any, Any], Awaitable[None]]
_PERSONALES = (b"if-none-match", b"if-modified-since", b"cookie")


class _Respuesta(NamedTuple):
    estado: int
    cabeceras: list[tuple[bytes, bytes]]
    cuerpo: bytes


def es_estatico(scope: Any) -> bool:
    """Whether it asks for a whole file, which cannot change while the node runs."""
    return (
        scope["method"] == "GET"
        and scope["path"].startswith(settings.STATIC_URL)
        # A header sets it, and Django takes it off the path.
        and not scope.get("root_path")
        and all(nombre != b"range" for nombre, _ in scope["headers"])
        and not settings.DEBUG
    )


class EstaticosEnMemoria:
    """It keeps only the files that exist, so it cannot outgrow them."""

    def __init__(self, django: Aplicacion) -> None:
        self._django = django
        self._respuestas: dict[tuple[str, str, bool], asyncio.Task[_Respuesta]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        pedidas = dict(scope["headers"])
        con_gzip = re_accepts_gzip.search(pedidas.get(b"accept-encoding", b"").decode("latin-1"))
        clave = scope["scheme"], scope["path"], bool(con_gzip)
        if clave not in self._respuestas:
            self._respuestas[clave] = asyncio.create_task(self._pedir(scope, clave))
        estado, cabeceras, cuerpo = await asyncio.shield(self._respuestas[clave])
        if estado == 200 and (b"etag", pedidas.get(b"if-none-match")) in cabeceras:
            estado, cuerpo = 304, b""
            cabeceras = [par for par in cabeceras if not par[0].startswith(b"content-")]
        await send({"type": "http.response.start", "status": estado, "headers": cabeceras})
        await send({"type": "http.response.body", "body": cuerpo})

    async def _pedir(self, scope: Any, clave: tuple[str, str, bool]) -> _Respuesta:
        """For all who wait, so it goes on if the first of them leaves."""
        # Django reads the empty body, and then waits for a disconnection that never comes.
        entrada: asyncio.Queue[dict[str, str]] = asyncio.Queue()
        entrada.put_nowait({"type": "http.request"})
        salida: list[dict[str, Any]] = []

        async def anotar(mensaje: dict[str, Any]) -> None:
            salida.append(mensaje)

        cabeceras = [par for par in scope["headers"] if par[0] not in _PERSONALES]
        existe = False
        try:
            await self._django({**scope, "headers": cabeceras}, entrada.get, anotar)
            inicio, *trozos = salida
            existe = inicio["status"] == 200
        finally:
            if not existe:
                del self._respuestas[clave]
        return _Respuesta(
            inicio["status"],
            [(nombre.lower(), valor) for nombre, valor in inicio["headers"]],
            b"".join(trozo.get("body", b"") for trozo in trozos),
        )
