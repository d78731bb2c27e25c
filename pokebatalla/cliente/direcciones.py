"""Server addresses, as people write them."""

import ipaddress
import re
from contextlib import suppress
from urllib.parse import urlsplit

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar

PUERTO = 8000
_ESQUEMAS = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_PUERTOS = {"http": 80, "https": 443}
_EQUIPO = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?")


def normalizar(direccion: str) -> str:
    """`aula`, `aula:8001` or a URL, as `http://aula:8000`. A URL with no port has its scheme's."""
    texto = direccion.strip()
    con_esquema = "://" in texto
    with suppress(ValueError):
        texto = f"[{ipaddress.IPv6Address(texto)}]"
    with suppress(ValueError, KeyError):
        partes = urlsplit(texto if con_esquema else f"http://{texto}")
        esquema, equipo, puerto = _ESQUEMAS[partes.scheme], partes.hostname or "", partes.port
        if puerto is None:
            puerto = _PUERTOS[esquema] if con_esquema else PUERTO
        if puerto and partes.username is None:
            if ":" in equipo:
                return f"{esquema}://[{ipaddress.IPv6Address(equipo)}]:{puerto}"
            if _EQUIPO.fullmatch(equipo):
                return f"{esquema}://{equipo.encode('idna').decode()}:{puerto}"
    raise ErrorDeJuego(
        "direccion_invalida",
        f"{citar(direccion)} no es la dirección de un servidor. "
        "Escríbela como 192.168.1.20, aula:8000 o https://aula:8000",
    )


def es_cercana(url: str) -> bool:
    """This machine or its own network, which a proxy from the environment could not reach."""
    equipo = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(equipo).is_private
    except ValueError:
        return "." not in equipo or equipo.endswith((".localhost", ".local"))


def en_claro(url: str) -> bool:
    """Plain http to another machine."""
    partes = urlsplit(url)
    return partes.scheme == "http" and partes.hostname not in ("localhost", "127.0.0.1", "::1")
