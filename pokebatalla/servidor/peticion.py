"""A cap on an HTTP request's body. daphne spools it whole to disk before Django can refuse it."""

from typing import Any

import orjson
from daphne.http_protocol import WebRequest

from nucleo import protocolo
from nucleo.errores import ErrorDeJuego

# The largest file that can be imported, and room for the form around it.
MAXIMO_DE_CUERPO = 257 * 1024 * 1024


class PeticionAcotada(WebRequest):  # type: ignore[misc]
    _recibidos = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > MAXIMO_DE_CUERPO:
            self._rechazar()

    def handleContentChunk(self, data: bytes) -> None:
        self._recibidos += len(data)  # A chunked body announces no length.
        if self._recibidos > MAXIMO_DE_CUERPO:
            self._rechazar()
        else:
            super().handleContentChunk(data)

    def _rechazar(self) -> None:
        error = ErrorDeJuego(
            "peticion_enorme", "El servidor no admite más de 256 MB de una vez. Envía menos."
        )
        cuerpo = orjson.dumps(protocolo.fallo(error))
        self.channel.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(cuerpo), cuerpo)
        )
        self.channel.loseConnection()


def acotar(fabrica: Any) -> None:
    """Make daphne's HTTP factory, which names its own request class, use this one."""
    construir = fabrica.buildProtocol

    def construir_acotado(direccion: Any) -> Any:
        canal = construir(direccion)
        canal.requestFactory = PeticionAcotada
        return canal

    fabrica.buildProtocol = construir_acotado
