"""QR codes that take a phone to this server."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from nucleo import direcciones
from nucleo.direcciones import es_local


def svg(texto: str) -> SafeString:
    """An inline image that fills its box, black on white with its margin."""
    codigo = segno.make(texto, error="m", micro=False)
    return mark_safe(codigo.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def posibles() -> dict[str, str]:
    """The addresses that a teacher may choose from. Behind a proxy, only the proxy's will do."""
    if settings.TRAS_PROXY:
        return {}
    return direcciones.para_la_clase(settings.ESCUCHA.host, settings.ALLOWED_HOSTS)


def origen(request: HttpRequest) -> str:
    """The students' address, such as `http://192.168.1.20:8000`.

    It is the one that a teacher chose, while this machine has it, or else the request's own. A
    teacher's `localhost` is the phone itself on a phone, so the default route's replaces it.
    """
    anfitrion, puerto = split_domain_port(request.get_host())
    elegida = direcciones.elegida(settings.DATOS)
    if elegida or es_local(anfitrion):
        propias = posibles()
        if elegida in propias:
            anfitrion = elegida
        elif es_local(anfitrion):
            anfitrion = next(iter(propias), anfitrion)
    if request.is_secure() and settings.ESCUCHA.puerto_seguro:
        # An iPhone refuses a WebSocket under the certificate that teachers use.
        return direcciones.url_de(anfitrion, settings.ESCUCHA.puerto, tls=False)
    return f"{request.scheme}://{anfitrion}{':' if puerto else ''}{puerto}"
