"""The WebSocket messages: requests in, replies out. See docs/protocol.md."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

import orjson

from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.firma import Mensaje

MAXIMO_DE_MENSAJE = 16 * 1024
MAXIMO_DE_UNICA = 200
_FORMA = 'Envía un objeto JSON como {"id": 1, "orden": "ayuda"}.'

Id = int | str | None


@dataclass(slots=True)
class Peticion:
    id: Id
    orden: str
    turno: int | None = None
    unica: str | None = None


class Exito(TypedDict):
    ok: Literal[True]
    datos: Mensaje
    orden: NotRequired[str]  # Added as the reply leaves for the socket.


class Fallo(TypedDict):
    ok: Literal[False]
    error: str
    mensaje: str
    estado: NotRequired[int]  # Only in the receipt of an HTTP request.


Respuesta = Exito | Fallo


class MensajeInvalido(ErrorDeJuego):
    """Carries the request's `id`, if it had a usable one, so that the reply can name it."""

    def __init__(self, causa: str, id: Id = None) -> None:
        super().__init__("mensaje_invalido", f"{causa} {_FORMA}")
        self.id = id


def leer_peticion(texto: str | None) -> Peticion:
    """Check one frame. `texto` is None for a binary frame."""
    if texto is None:
        raise MensajeInvalido("El mensaje es binario y debe ser texto.")
    try:
        mensaje = orjson.loads(texto)
    except orjson.JSONDecodeError:
        raise MensajeInvalido("El mensaje no es JSON válido.") from None
    if not isinstance(mensaje, dict):
        raise MensajeInvalido("El mensaje no es un objeto.")
    id, orden = mensaje.get("id"), mensaje.get("orden")
    turno, unica = mensaje.get("turno"), mensaje.get("unica")
    if type(id) not in (int, str):
        raise MensajeInvalido("Falta «id», un entero o un texto.")
    if not isinstance(orden, str):
        raise MensajeInvalido("Falta «orden», un texto.", id)
    if turno is not None and type(turno) is not int:
        raise MensajeInvalido("«turno» debe ser un entero.", id)
    if unica is not None and not unica_valida(unica):
        raise MensajeInvalido(f"«unica» debe ser un texto de 1 a {MAXIMO_DE_UNICA} letras.", id)
    return Peticion(id, orden, turno, None if unica is None else str(unica))


def unica_valida(unica: Any) -> bool:
    texto = str(unica)
    return type(unica) in (int, str) and 0 < len(texto) <= MAXIMO_DE_UNICA and texto.isprintable()


def ya_escrita(parte: object) -> Any:
    """Stands for that part of a message, already encoded. It then serves only to be sent."""
    return orjson.Fragment(orjson.dumps(parte).decode())  # The bytes keep a whole buffer.


def exito(datos: Mensaje) -> Exito:
    return {"ok": True, "datos": datos}


def fallo(error: ErrorDeJuego) -> Fallo:
    return {"ok": False, "error": error.codigo, "mensaje": error.mensaje}
