"""daphne's WebSocket protocol, with what ASGI has no words for: back-pressure and receipts."""

import asyncio
import sys
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from nucleo.protocolo import MAXIMO_DE_MENSAJE

# A client that lets this much pile up, or is this long behind, has stopped reading.
MAXIMO_SIN_LEER = 4 * 1024 * 1024
SEGUNDOS_SIN_LEER = 20
_MAXIMO_EN_COLA = 256
# One read of 64 KB could hold thousands of frames, or inflate to 64 MB. It is parsed in slices.
_TROZO = 1024
_PAUSA_DE_LECTURA = 0.02
_MINIMO_COMPRIMIDO = 512
# The first byte of a whole frame of each kind (RFC 6455, section 5.2).
_TEXTO, _PING, _PONG = 0x81, 0x89, 0x8A
_COMPRIMIDA = 0x40  # RSV1 (RFC 7692, section 6).
_ACUSE = b"acuse"
_LATIDO = b"latido"
_reactor: Any = reactor


class EnchufeDeDaphne(WebSocketProtocol):  # type: ignore[misc]
    # autobahn's default hangs up on a message that is too big without saying why.
    failByDrop = False
    enviados = 0
    _sin_leer = 0
    _ventana = 0  # In bits, if the client takes compressed messages.
    _desatasco: asyncio.Event | None = None
    _atasco: Any = None
    _leyendo = True
    _por_leer = b""
    _preparado: tuple[bytes, bytes] | None = None  # A text, and its frame.
    _acuses: tuple[Callable[[], None], ...] = ()

    @property
    def abierto(self) -> bool:
        return bool(self.state == self.STATE_OPEN)

    def enviar(self, texto: bytes) -> None:
        if self.state != self.STATE_OPEN:
            return
        self.enviados += len(texto)
        if self._preparado and self._preparado[0] is texto:
            trama, self._preparado = self._preparado[1], None
        elif self._ventana and len(texto) >= _MINIMO_COMPRIMIDO:
            trama = _trama_comprimida(texto, self._ventana)
        else:
            trama = _cabecera(len(texto)) + texto
        if self._atasco:
            self._sin_leer += len(trama)
            if self._sin_leer > MAXIMO_SIN_LEER:
                self.dropConnection(abort=True)
                return
        # autobahn's `sendMessage` formats a debug line for every frame, even with logging off.
        self.transport.write(trama)

    async def preparar(self, texto: bytes) -> None:
        if self._ventana and self.abierto:
            trama = await asyncio.to_thread(_trama_comprimida, texto, self._ventana)
            self._preparado = texto, trama

    async def esperar_a_que_lea(self) -> None:
        if self._atasco and self.abierto:
            self._desatasco = asyncio.Event()
            await self._desatasco.wait()

    def pedir_acuse(self, al_llegar: Callable[[], None]) -> None:
        """Every WebSocket client answers a ping, and only after what came before it."""
        if self.state == self.STATE_OPEN:
            self._acuses += (al_llegar,)
            self.transport.write(bytes((_PING, len(_ACUSE))) + _ACUSE)

    def cerrar(self, codigo: int) -> None:
        if self.state == self.STATE_OPEN:
            self.sendClose(codigo)

    def onOpen(self) -> None:
        for compresion in self.websocket_extensions_in_use:
            self._ventana = compresion.server_max_window_bits
        # Take the HTTP channel's place, to hear when the send buffer fills.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        self.transport.setTcpNoDelay(True)
        if len(self.data) > _TROZO:  # Sent ahead of the handshake. autobahn would parse it whole.
            self.dropConnection(abort=True)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # daphne fails on one whose handshake autobahn refused.
            super().onClose(wasClean, code, reason)

    def dataReceived(self, data: bytes) -> None:
        """Most reads are one whole, short frame: text, ping or pong. autobahn parses the rest."""
        if not self._leyendo:  # TLS hands over what it had already read.
            self._por_leer += data
            return
        entre_mensajes = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        carga = _carga_breve(data) if entre_mensajes else None
        if carga and data[0] == _TEXTO and carga.isascii():
            self._recibir(carga, False)
        elif carga and data[0] == _PING and not self._atasco:
            self.transport.write(bytes((_PONG, len(carga))) + carga)
        elif carga == _ACUSE and data[0] == _PONG:
            self.onPong(carga)
        else:
            self._leer_un_trozo(data)
        if self._debe_esperar():
            self._leyendo = False
            self.transport.pauseProducing()
            _reactor.callLater(_PAUSA_DE_LECTURA, self._volver_a_leer)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAXIMO_DE_MENSAJE:
            self.sendCloseFrame(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG)
        else:
            self._recibir(payload, isBinary)

    def _recibir(self, payload: bytes, isBinary: bool) -> None:
        # A page's ping. It skips the queue of requests, where a slow one would make us look dead.
        if payload == _LATIDO:
            self.enviar(b'{"evento":"latido"}')
            return
        super().onMessage(payload, isBinary)

    def onPong(self, payload: bytes) -> None:
        if payload == _ACUSE and self._acuses:
            al_llegar, *resto = self._acuses
            self._acuses = tuple(resto)
            al_llegar()

    def _leer_un_trozo(self, data: bytes) -> None:
        """autobahn also takes messages while it closes."""
        largo = _TROZO if self.state in (self.STATE_OPEN, self.STATE_CLOSING) else len(data)
        self._por_leer = data[largo:]
        super().dataReceived(data[:largo])

    def _debe_esperar(self) -> bool:
        """Never once closed: TLS must go on reading to end the connection."""
        return self.state != self.STATE_CLOSED and (bool(self._por_leer) or self._cola_llena())

    def _cola_llena(self) -> bool:
        return self.abierto and self.application_queue.qsize() > _MAXIMO_EN_COLA

    def _volver_a_leer(self) -> None:
        if self._por_leer and not self._cola_llena():
            self._leer_un_trozo(self._por_leer)
        if self._debe_esperar():
            _reactor.callLater(_PAUSA_DE_LECTURA, self._volver_a_leer)
        else:
            self._leyendo = True
            self.transport.resumeProducing()

    # Twisted's producer interface: the send buffer has filled, has drained, or is gone.

    def pauseProducing(self) -> None:
        if self._atasco is None:
            self._atasco = _reactor.callLater(SEGUNDOS_SIN_LEER, self.dropConnection, abort=True)

    def resumeProducing(self) -> None:
        if self._atasco and self._atasco.active():
            self._atasco.cancel()
        self._atasco, self._sin_leer = None, 0
        if self._desatasco:
            self._desatasco.set()

    stopProducing = resumeProducing


def aceptar_compresion(ofertas: list[Any]) -> PerMessageDeflateOfferAccept | None:
    # The last autobahn that installs on macOS sets no limit on a message once it is inflated.
    if sys.platform != "darwin":
        for oferta in ofertas:
            if isinstance(oferta, PerMessageDeflateOffer):
                return PerMessageDeflateOfferAccept(oferta, no_context_takeover=True)  # type: ignore[no-untyped-call]
    return None


def _cabecera(largo: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, section 5.2)."""
    if largo < 126:
        return bytes((_TEXTO, largo))
    return b"\x81\x7e" + largo.to_bytes(2) if largo < 2**16 else b"\x81\x7f" + largo.to_bytes(8)


@lru_cache(maxsize=16)
def _trama_comprimida(texto: bytes, ventana: int) -> bytes:
    """Each message alone: a socket keeps no compressor, and a crowd shares one frame."""
    compresor = zlib.compressobj(1, wbits=-ventana)
    carga = (compresor.compress(texto) + compresor.flush(zlib.Z_SYNC_FLUSH))[:-4]
    return bytes((_TEXTO | _COMPRIMIDA,)) + _cabecera(len(carga))[1:] + carga


def _carga_breve(trama: bytes) -> bytes | None:
    """The payload, if this is exactly one masked frame of under 126 bytes."""
    largo = len(trama) - 6
    if not 0 < largo < 126 or trama[1] != 0x80 | largo:
        return None
    mascara = (trama[2:6] * 32)[:largo]
    return (int.from_bytes(trama[6:]) ^ int.from_bytes(mascara)).to_bytes(largo)
