"""QR codes that take a phone to this server."""

import ipaddress

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.safestring import SafeString, mark_safe

from nucleo import direcciones


def svg(texto: str) -> SafeString:
    """An inline image that fills its box, black on white with its margin."""
    codigo = segno.make(texto, error="m", micro=False)
    return mark_safe(codigo.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def origen(request: HttpRequest) -> str:
    """Such as `http://192.168.1.20:8000`: the request's own, unless only this machine knows it.

    A teacher opens `localhost`, which on a phone is the phone. Then it is this machine's address
    on the network, if the server answers to it.
    """
    anfitrion, puerto = split_domain_port(request.get_host())
    if es_local(anfitrion):
        de_la_red = (d for d in direcciones.de_la_red() if validate_host(d, settings.ALLOWED_HOSTS))
        anfitrion = next(de_la_red, anfitrion)
    return f"{request.scheme}://{anfitrion}{':' if puerto else ''}{puerto}"


def es_local(anfitrion: str) -> bool:
    """No other machine reaches the server by this name."""
    try:
        direccion = ipaddress.ip_address(anfitrion.strip("[]"))
    except ValueError:
        return anfitrion == "localhost"
    return direccion.is_loopback or direccion.is_unspecified
