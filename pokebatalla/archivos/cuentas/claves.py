"""What to store for a `clave` in a file: a plain password, our own hash, or another program's."""

import base64
import re
from collections.abc import Callable

from django.contrib.auth.hashers import make_password

from entrenadores.claves import MAXIMO_DE_CLAVE, Argon2SobreSha256

# The bounds on cost keep a mistyped parameter from stalling every sign-in.
_ARGON2 = (
    r"\$argon2(?:id|i|d)\$v=19\$m=(?:[0-9]{1,5}|[12][0-9]{5}),t=[0-9]{1,2},p=[0-9]{1,2}"
    r"\$[A-Za-z0-9+/]{11,}\$[A-Za-z0-9+/]{16,}"
)
_PROPIA = re.compile(
    rf"(?:sha256_)?argon2{_ARGON2}|pbkdf2_sha256\$[1-9][0-9]{{0,6}}\$[!-#%-~]+\$[A-Za-z0-9+/]{{43}}="
)
_NUESTROS_PREFIJOS = ("argon2$", "sha256_argon2$", "pbkdf2_sha256$")
_DE_OTRO_PROGRAMA = re.compile(r"\$(?:2[abxy]|[156y]|argon2\w*|pbkdf2[\w-]*|scrypt)\$.{20,}")

# Hashing is slow, so it is put off until the record is known to be going in.
Cifrado = Callable[[], str]


def sin_clave() -> str:
    return make_password(None)


def es_cifrada(clave: str | None) -> bool:
    return clave is not None and clave.startswith(_NUESTROS_PREFIJOS)


def cifrado_de(clave: str) -> Cifrado:
    """Raises `ValueError`. Gives `sin_clave` for a hash that this server cannot check."""
    cifrada = "argon2" + clave if re.fullmatch(_ARGON2, clave) else clave
    if _PROPIA.fullmatch(cifrada) and len(cifrada) <= MAXIMO_DE_CLAVE:
        return lambda: cifrada
    if es_cifrada(clave):
        raise ValueError("es una clave cifrada, pero está dañada. Escribe en su lugar una nueva.")
    if _DE_OTRO_PROGRAMA.fullmatch(clave):
        return sin_clave
    if re.fullmatch("[0-9a-fA-F]{64}", clave):
        return lambda: Argon2SobreSha256().envolver(clave.lower())
    if re.fullmatch("[A-Za-z0-9+/]{43}=", clave):
        return lambda: Argon2SobreSha256().envolver(base64.b64decode(clave).hex())
    if not 1 <= len(clave) <= MAXIMO_DE_CLAVE:
        raise ValueError(f"debe tener de 1 a {MAXIMO_DE_CLAVE} caracteres.")
    return lambda: make_password(clave)
