"""Opening one WebSocket to one node, and deciding whether to trust its certificate."""

import hashlib
import logging
import re
import socket
import ssl
from functools import cache

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidMessage,
    InvalidStatus,
    WebSocketException,
)

from nucleo.errores import ErrorDeJuego
from pokebatalla.cliente.direcciones import es_cercana

# A frozen node keeps its sockets open. These three add up to the time it takes to leave one.
ENTRE_PINGS = 1.5
ESPERA_DE_PONG = 3.0
ESPERA_DE_CIERRE = 0.3
MAXIMO_RECIBIDO = 256 * 1024 * 1024

_DE_OTRO_PROTOCOLO = ssl.SSLError, ConnectionResetError, EOFError, InvalidMessage, ConnectionClosed
# The library's own log would print every line sent, passwords included, at DEBUG level.
_SILENCIO = logging.Logger(__name__, logging.CRITICAL)


class CertificadoRechazado(ErrorDeJuego):
    """The node's certificate is not trusted. `huella` is its fingerprint, to ask the user about."""

    huella: str


class OtroProtocolo(ErrorDeJuego):
    """Something listens there, but it did not answer in the scheme that was asked for."""


def huella_de(certificado: bytes) -> str:
    """The SHA-256 of a DER certificate, as `AB:CD:…`."""
    return hashlib.sha256(certificado).digest().hex(":").upper()


def leer_huella(texto: str) -> str:
    """A fingerprint in any case, with or without colons, in the form of `huella_de`."""
    cifras = re.sub(r"[\s:]", "", texto)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", cifras):
        raise ErrorDeJuego(
            "huella_invalida",
            "La huella debe tener 32 pares hexadecimales, como AB:CD:…, "
            "tal como la muestra el servidor al arrancar.",
        )
    return bytes.fromhex(cifras).hex(":").upper()


async def enlazar(url: str, huella: str | None, espera: float) -> ClientConnection:
    """Connect, or say why not. With `huella`, that certificate is accepted and no other."""
    try:
        if not url.startswith("https:"):
            return await _abrir(url, None, espera)
        if huella is None:
            try:
                return await _abrir(url, _contexto(verifica=True), espera)
            except ssl.SSLCertVerificationError:
                pass  # Look at the certificate, to report its fingerprint.
        enchufe = await _abrir(url, _contexto(verifica=False), espera)
    except (OSError, EOFError, ImportError, ValueError, WebSocketException) as causa:
        if isinstance(causa, _DE_OTRO_PROTOCOLO):
            raise OtroProtocolo(
                "sin_conexion",
                f"Lo que contesta en {url} no parece un servidor de Pokebatalla. "
                f"Revisa el puerto, o prueba con {_otro_esquema(url)}",
            ) from causa
        raise ErrorDeJuego("sin_conexion", _explicar(url, causa)) from causa
    vista = huella_de(enchufe.transport.get_extra_info("ssl_object").getpeercert(binary_form=True))
    if vista == huella:
        return enchufe
    enchufe.transport.abort()
    if huella is None:
        error = CertificadoRechazado(
            "certificado_desconocido", f"Este equipo no conoce el certificado de {url}."
        )
    else:
        error = CertificadoRechazado(
            "certificado_cambiado",
            f"El certificado de {url} cambió: no es el de la huella aceptada. "
            "Alguien podría estar haciéndose pasar por el servidor, y no se le envió nada.",
        )
    error.huella = vista
    raise error


async def _abrir(url: str, contexto: ssl.SSLContext | None, espera: float) -> ClientConnection:
    return await connect(
        f"ws{url.removeprefix('http')}/ws/",
        ssl=contexto,
        proxy=None if es_cercana(url) else True,
        compression=None,
        open_timeout=espera,
        ping_interval=ENTRE_PINGS,
        ping_timeout=ESPERA_DE_PONG,
        close_timeout=ESPERA_DE_CIERRE,
        max_size=MAXIMO_RECIBIDO,
        logger=_SILENCIO,
    )


@cache
def _contexto(*, verifica: bool) -> ssl.SSLContext:
    if verifica:
        return ssl.create_default_context()
    contexto = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    contexto.check_hostname = False
    contexto.verify_mode = ssl.CERT_NONE
    return contexto


def _explicar(url: str, causa: Exception) -> str:
    if isinstance(causa, socket.gaierror):
        return f"No se encuentra el equipo de {url}. Revisa el nombre, o usa su dirección IP."
    if isinstance(causa, TimeoutError):
        return (
            f"El servidor {url} no responde. Comprueba que estás en su misma red, que ningún "
            f"cortafuegos cierra ese puerto y que su dirección no empieza por {_otro_esquema(url)}"
        )
    if isinstance(causa, InvalidStatus):
        return (
            f"El servidor {url} rechazó la conexión (HTTP {causa.response.status_code}). "
            "Usa la dirección exacta que muestra «servir» al arrancar."
        )
    if isinstance(causa, ImportError | ValueError):
        return f"El proxy configurado no permite llegar a {url}. Añade ese equipo a NO_PROXY."
    return (
        f"No hay ningún servidor en {url}. Revisa la dirección y el puerto, "
        "y que allí esté en marcha «servir»."
    )


def _otro_esquema(url: str) -> str:
    return "http://" if url.startswith("https:") else "https://"
