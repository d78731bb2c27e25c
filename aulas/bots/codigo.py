"""A hand-in's files as JSON, the same in its row and in `entregas.dat`."""

import base64
from contextlib import suppress
from typing import NotRequired, TypedDict

from taller.fuente import Bot


class Archivo(TypedDict):
    archivo: str
    texto: NotRequired[str]
    base64: NotRequired[str]  # For one that is not text.


class Codigo(TypedDict):
    principal: str
    ilegible: str
    archivos: list[Archivo]  # The main one first.


def de(bot: Bot) -> Codigo:
    nombres = sorted(bot.archivos, key=lambda nombre: (nombre != bot.principal, nombre))
    archivos = [_archivo(nombre, bot.archivos[nombre]) for nombre in nombres]
    return {"principal": bot.principal, "ilegible": bot.ilegible, "archivos": archivos}


def bot(nombre: str, codigo: Codigo) -> Bot:
    archivos = {
        a["archivo"]: a["texto"].encode() if "texto" in a else base64.b64decode(a["base64"])
        for a in codigo["archivos"]
    }
    return Bot(nombre, codigo["principal"], archivos, ilegible=codigo["ilegible"])


def _archivo(nombre: str, contenido: bytes) -> Archivo:
    if b"\0" not in contenido:  # PostgreSQL keeps none in a text.
        with suppress(UnicodeDecodeError):
            return {"archivo": nombre, "texto": contenido.decode()}
    return {"archivo": nombre, "base64": base64.b64encode(contenido).decode()}
