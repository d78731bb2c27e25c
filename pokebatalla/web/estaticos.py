"""Static files, compressed as they are asked for: there is no build step to do it ahead.

Django's `GZipMiddleware` makes a gzip member of each chunk of an async response, and a browser may
stop at the first.
"""

import asyncio
import gzip
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from servestatic.middleware import ServeStaticMiddleware

_DE_TEXTO = (".js", ".css", ".svg", ".json")


@lru_cache(maxsize=512)
def _comprimir(contenido: bytes) -> bytes:
    return gzip.compress(contenido, mtime=0)


class Estaticos(ServeStaticMiddleware):  # type: ignore[misc]
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        respuesta: HttpResponseBase = await super().__call__(request)
        if not (request.path_info in self.files and request.path_info.endswith(_DE_TEXTO)):
            return respuesta
        patch_vary_headers(respuesta, ["Accept-Encoding"])
        entero = request.method == "GET" and respuesta.status_code == 200
        if not (entero and re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))):
            return respuesta
        contenido = b"".join([trozo async for trozo in respuesta])  # type: ignore[attr-defined]
        cuerpo = await asyncio.to_thread(_comprimir, contenido)
        cabeceras = {"Content-Encoding": "gzip", "Content-Length": len(cuerpo)}
        return HttpResponse(cuerpo, headers={**respuesta.headers, **cabeceras})
