"""How a client reached this node: from this machine, over TLS, or across a network in the clear."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from nucleo import direcciones
from nucleo.errores import ErrorDeJuego

_DE_UN_PROXY = ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")


@dataclass(frozen=True, slots=True)
class Canal:
    anfitrion: str = ""  # The host name that the client reached us by.
    cifrado: bool = False
    local: bool = True

    @classmethod
    def de(cls, request: HttpRequest) -> Self:
        version = getattr(request, "scope", {}).get("http_version")
        cliente = request.META.get("REMOTE_ADDR", "")
        # Django's test client names no host. Browsers and HTTP/1.1 proxies always do.
        cabeceras = {"host": "localhost"} | {n.lower(): v for n, v in request.headers.items()}
        return cls._leer(cabeceras, cliente, request.is_secure(), version)

    @classmethod
    def del_scope(cls, scope: Mapping[str, Any]) -> Self:
        cabeceras = {n.decode("latin-1"): v.decode("latin-1") for n, v in scope["headers"]}
        cifrado = scope.get("scheme") in ("https", "wss")
        return cls._leer(
            cabeceras, (scope["client"] or [""])[0], cifrado, scope.get("http_version")
        )

    @classmethod
    def _leer(
        cls, cabeceras: Mapping[str, str], cliente: str, cifrado: bool, version: str | None
    ) -> Self:
        """Through a proxy everyone comes from loopback, so any sign of a proxy counts as remote."""
        anfitrion, _ = split_domain_port(cabeceras.get("host", ""))
        local = (
            direcciones.es_local(cliente)
            and direcciones.es_local(anfitrion)
            and not any(nombre in cabeceras for nombre in _DE_UN_PROXY)
            and version != "1.0"  # nginx, with nothing set but `proxy_pass`.
        )
        return cls(anfitrion, cifrado, local)

    @property
    def en_claro(self) -> bool:
        """Anyone on the network can read what passes."""
        return not (self.cifrado or self.local)

    @property
    def origen_seguro(self) -> str:
        """This node's HTTPS address for a client on plain http, or "" if it has none."""
        if puerto := settings.ESCUCHA.puerto_seguro:
            return direcciones.url_de(self.anfitrion, puerto, tls=True)
        return f"https://{self.anfitrion}" if settings.TRAS_PROXY else ""

    def url_de_nodo(self, url: str) -> str:
        """A node's address for this client, who stays on HTTPS if they came by it."""
        url, escucha = direcciones.alcanzable(url, self.anfitrion), settings.ESCUCHA
        partes = urlsplit(url)
        if self.cifrado and escucha.puerto_seguro and partes.scheme == "http" and partes.port:
            # `servir` puts every node's HTTPS port at the same distance from its plain one.
            puerto = partes.port + escucha.puerto_seguro - escucha.puerto
            return direcciones.url_de(partes.hostname or "", puerto, tls=True)
        return url

    def negativa(self) -> ErrorDeJuego:
        salida = (
            f"Entra por {self.origen_seguro}"
            if self.origen_seguro
            else "Este servidor no lo ofrece: entra desde su equipo, por localhost, o pide que le "
            "pongan un certificado. Si hay un proxy con TLS, falta POKEBATALLA_PROXY=1."
        )
        causa = "Desde otro equipo, los docentes y quienes administran necesitan HTTPS."
        return ErrorDeJuego("https_requerido", f"{causa} {salida}", 403)


LOCAL = Canal()
