"""The addresses in QR codes. Their secrets go in the fragment, which no browser sends or logs."""

from urllib.parse import urlsplit

from django.http import HttpRequest

from aulas.models import Grupo
from nucleo.web import qr

_ENTRAR = "/jugar/#/entrar"


def de_tarjeta(origen: str, secreto: str) -> str:
    return f"{origen}{_ENTRAR}?tarjeta={secreto}"


def para_unirse(origen: str, grupo: Grupo) -> str:
    return f"{origen}{_ENTRAR}?codigo={grupo.codigo}"


def contexto(request: HttpRequest) -> dict[str, object]:
    """The address to type, and whether any other machine can reach it."""
    origen = qr.origen(request)
    return {
        "direccion": f"{origen.removeprefix('http://')}/jugar/",
        "solo_local": qr.es_local(urlsplit(origen).hostname or ""),
    }
