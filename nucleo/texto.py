"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

# By default the library judges a text by how it looks, and ours look odd to it: it refuses a
# Windows-1252 file that holds password hashes, and misreads `ver Nidoran♂` in UTF-8. With a sample
# of one character, a BOM decides, then UTF-8 if every byte fits, then Windows-1252.
_GENERAL: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"],
    "chunk_size": 1,
    "threshold": math.inf,
}
# JSON opens with ASCII, so a few more characters also tell UTF-16 and UTF-32 that have no BOM.
_PARA_JSON: dict[str, Any] = {
    "cp_isolation": [*_GENERAL["cp_isolation"], "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"],
    "chunk_size": 12,
}
# UTF-8's accents, signs and emoji. Read as Windows-1252 for one pasted letter, they would be
# stored as `clÃ¡sico`.
_LETRA_EN_UTF_8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}")
_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_FIN_DE_LINEA = re.compile(rb"\r\n?|\n")


class NoEsTexto(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "No es un archivo de texto, está dañado o mezcla dos codificaciones (revisa las ñ y "
            "las tildes). Guárdalo en UTF-8."
        )


def a_texto(contenido: bytes, *, es_json: bool = False) -> str:
    """A whole file, without its BOM and with `\\n` for every line end. Raises `NoEsTexto`."""
    leido = _decodificar(contenido, _PARA_JSON if es_json else _GENERAL)
    if leido is None or "\0" in (texto := str(leido)):
        raise NoEsTexto
    if leido.encoding == "cp1252" and _LETRA_EN_UTF_8.search(contenido):
        raise NoEsTexto
    return texto.replace("\r\n", "\n").replace("\r", "\n")


def lineas_de(trozos: Iterable[bytes]) -> Iterator[str]:
    """A stream's lines, each as soon as it is whole. One that is not text comes as U+FFFD."""
    trozos, comienzo = iter(trozos), b""
    while len(comienzo) < 2 and (trozo := next(trozos, b"")):
        comienzo += trozo
    trozos = chain([comienzo], trozos)
    if (marca := _decodificar(comienzo[:2], _GENERAL)) is not None and marca.bom:
        # In UTF-16, the byte of a line end can be half of another character.
        trozos = (texto.encode() for texto in codecs.iterdecode(trozos, marca.encoding, "replace"))
    resto, tras_retorno = b"", False
    for trozo in chain(trozos, [b"\n"]):
        nuevo = trozo.removeprefix(b"\n") if tras_retorno else trozo
        tras_retorno = trozo.endswith(b"\r")
        *enteras, resto = _FIN_DE_LINEA.split(resto + nuevo)
        for entera in enteras:
            leida = _decodificar(entera, _GENERAL)
            yield "\ufffd" if leida is None else str(leida)


def renglon(texto: str) -> str:
    """Pasted prose as one line, with nothing that a terminal would obey. An emoji stays whole."""
    letras = " ".join(_COLOR.sub("", texto).split())
    limpio = "".join(letra for letra in letras if letra.isprintable() or letra == "\u200d")
    return unicodedata.normalize("NFC", limpio)


def _decodificar(contenido: bytes, opciones: dict[str, Any]) -> CharsetMatch | None:
    return from_bytes(contenido, steps=1, preemptive_behaviour=False, **opciones).best()
