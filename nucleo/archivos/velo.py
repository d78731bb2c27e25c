"""A document with a keyed digest in place of each text.

Old exports are kept only to see what an edit changed. Veiled, they still serve for that, and hold
no name that has since been erased or changed.
"""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from typing import Any

from django.utils.crypto import salted_hmac


def velar(contenido: bytes) -> bytes:
    return json.dumps(_con_textos(json.loads(contenido), _huella()), separators=(",", ":")).encode()


def desvelar(velado: Any, *documentos: Any) -> Any:
    """Put back the texts that are in `documentos`. Any other stays a digest, which equals none."""
    huella, conocidos = _huella(), dict[str, str]()
    _con_textos(list(documentos), lambda texto: conocidos.setdefault(huella(texto), texto))
    return _con_textos(velado, lambda texto: conocidos.get(texto, texto))


def _huella() -> Callable[[str], str]:
    llave = salted_hmac("velo", "", algorithm="sha256").digest()

    @cache
    def huella(texto: str) -> str:
        escrito = texto.encode(errors="surrogatepass")
        return hashlib.blake2b(escrito, digest_size=8, key=llave).hexdigest()

    return huella


def _con_textos(valor: Any, cambio: Callable[[str], str]) -> Any:
    if isinstance(valor, dict):
        return {campo: _con_textos(uno, cambio) for campo, uno in valor.items()}
    if isinstance(valor, list):
        return [_con_textos(uno, cambio) for uno in valor]
    return cambio(valor) if isinstance(valor, str) else valor
