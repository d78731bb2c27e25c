"""A cap on an HTTP request's body. daphne keeps all of it before Django can refuse it."""

import asyncio
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest

from nucleo.errores import ErrorDeJuego
from nucleo.web.subidas import CUERPO_HABITUAL, MB
from pokebatalla.servidor.paginas import explicar

# A browser reads no reply until it has sent everything, so a refused body is read and thrown away.
_SEGUNDOS_DESCARTANDO = 30


class PeticionAcotada(WebRequest):  # type: ignore[misc]
    """Past the usual size, it stops reading until it knows that this sender may send more."""

    archivo: IO[bytes] | None = None  # A large body, once it is whole.
    content: IO[bytes]
    _anunciados = _recibidos = 0
    _maximo = CUERPO_HABITUAL
    _consulta: "asyncio.Task[None] | None" = None
    _consultando = _entera = _rechazada = False
    _corte: asyncio.TimerHandle | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse a form on the event loop, for nobody: Django parses it again.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._anunciados = length or 0  # A chunked body announces no length.
        self._medir()

    def handleContentChunk(self, data: bytes) -> None:
        self._recibidos += len(data)
        self._medir()
        if not self._rechazada:
            super().handleContentChunk(data)

    def process(self) -> None:
        self._entera = True
        if self._rechazada:
            self.loseConnection()
        elif not self._consultando:
            if self._consulta:
                self.archivo, self.content = self.content, BytesIO()
            super().process()

    def connectionLost(self, reason: Any) -> None:
        if self._corte:
            self._corte.cancel()
        super().connectionLost(reason)

    def _medir(self) -> None:
        if max(self._anunciados, self._recibidos) <= self._maximo:
            return
        if self._consulta is None:
            self._consultando = True
            self.transport.pauseProducing()
            # Twisted gives a request its path only once the body is whole.
            ruta = unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))
            self._consulta = asyncio.get_event_loop().create_task(self._consultar(ruta))
        elif not (self._consultando or self._rechazada):
            tope = f"{self._maximo // MB} MB" if self._maximo >= MB else f"{self._maximo >> 10} KB"
            mensaje = f"Aquí no se admiten más de {tope} de una vez. Envía menos."
            self._rechazar(ErrorDeJuego("peticion_enorme", mensaje, 413))

    async def _consultar(self, ruta: str) -> None:
        try:
            cookies = self._cabecera(b"cookie").decode("latin-1")
            self._maximo = await self.server.paginas.admitido(ruta, cookies)
        except ErrorDeJuego as error:
            self._rechazar(error)
        self._consultando = False
        if self.channel:
            self._medir()
            self.transport.resumeProducing()
            if self._entera:
                self.process()

    def _rechazar(self, error: ErrorDeJuego) -> None:
        self._rechazada = True
        if self.channel:
            tipo, cuerpo = explicar(error, self._cabecera(b"accept"))
            self.channel.write(
                b"HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n"
                b"Connection: close\r\n\r\n%s"
                % (
                    error.estado,
                    HTTPStatus(error.estado).phrase.encode(),
                    tipo,
                    len(cuerpo),
                    cuerpo,
                )
            )
            self._corte = asyncio.get_event_loop().call_later(
                _SEGUNDOS_DESCARTANDO, self.transport.abortConnection
            )

    def _cabecera(self, nombre: bytes) -> bytes:
        return self.getHeader(nombre) or b""


def acotar(fabrica: Any) -> None:
    """Make daphne's HTTP factory, which names its own request class, use this one."""
    construir = fabrica.buildProtocol

    def construir_acotado(direccion: Any) -> Any:
        canal = construir(direccion)
        canal.requestFactory = PeticionAcotada
        return canal

    fabrica.buildProtocol = construir_acotado
