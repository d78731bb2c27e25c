"""Static files, compressed on the way out: there is no build step, and a node keeps each reply.

Django's `GZipMiddleware` makes a gzip member of each chunk of an async response, and a browser may
stop at the first.
"""

import asyncio
import gzip
from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from servestatic.middleware import ServeStaticMiddleware

_DE_TEXTO = (".js", ".css", ".svg", ".json")


class Estaticos(ServeStaticMiddleware):  # type: ignore[misc]
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        respuesta = await super().__call__(request)
        if request.path_info in self.files and request.path_info.endswith(_DE_TEXTO):
            if respuesta.status_code == 200 and _lo_quiere_comprimido(request):
                contenido = b"".join([trozo async for trozo in respuesta])
                cuerpo = await asyncio.to_thread(gzip.compress, contenido)
                propias = {"Content-Encoding": "gzip", "Content-Length": str(len(cuerpo))}
                respuesta = HttpResponse(cuerpo, headers={**respuesta.headers, **propias})
            patch_vary_headers(respuesta, ["Accept-Encoding"])
        return cast(HttpResponseBase, respuesta)


def _lo_quiere_comprimido(request: HttpRequest) -> bool:
    admitidas = request.headers.get("Accept-Encoding", "")
    return request.method == "GET" and re_accepts_gzip.search(admitidas) is not None
