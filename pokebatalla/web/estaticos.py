"""Static files, compressed when first asked for: there is no build step to do it ahead.

Django's `GZipMiddleware` makes a gzip member of each chunk of an async response, and a browser may
stop at the first.
"""

import asyncio
import gzip
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from servestatic.middleware import ServeStaticMiddleware

_DE_TEXTO = (".js", ".css", ".svg", ".json")
_CON_CONDICION = ("Range", "If-None-Match", "If-Modified-Since")


class Estaticos(ServeStaticMiddleware):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A whole class asks for the game's modules at once.
        self._comprimidos: dict[str, tuple[bytes, dict[str, str]]] = {}

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        ruta = request.path_info
        de_texto = ruta in self.files and ruta.endswith(_DE_TEXTO)
        if not (de_texto and _lo_quiere_comprimido(request)):
            respuesta: HttpResponseBase = await super().__call__(request)
        else:
            if ruta not in self._comprimidos:
                self._comprimidos[ruta] = await self._comprimir(request)
            cuerpo, cabeceras = self._comprimidos[ruta]
            respuesta = HttpResponse(cuerpo, headers=cabeceras)
        if de_texto:
            patch_vary_headers(respuesta, ["Accept-Encoding"])
        return respuesta

    async def _comprimir(self, request: HttpRequest) -> tuple[bytes, dict[str, str]]:
        original = await super().__call__(request)
        contenido = b"".join([trozo async for trozo in original])
        cuerpo = await asyncio.to_thread(gzip.compress, contenido)
        propias = {"Content-Encoding": "gzip", "Content-Length": str(len(cuerpo))}
        return cuerpo, {**original.headers, **propias}


def _lo_quiere_comprimido(request: HttpRequest) -> bool:
    return (
        request.method == "GET"
        and not any(nombre in request.headers for nombre in _CON_CONDICION)
        and re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")) is not None
    )
