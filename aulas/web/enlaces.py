"""The addresses in QR codes. Their secrets go in the fragment, which no browser sends or logs."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from aulas.models import Grupo
from nucleo import direcciones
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
        "solo_local": direcciones.es_local(urlsplit(origen).hostname or ""),
        "sin_red": settings.ESCUCHA.host in direcciones.TODAS,
    }
