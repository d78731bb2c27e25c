"""The self-signed certificates that this player has accepted, by server."""

import json
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from pokebatalla.carpeta import escribir_privado
from pokebatalla.cliente import Cliente, ErrorDeJuego
from pokebatalla.cliente.enlace import huella_de, leer_huella

FORMATO = 1


class Confianza:
    def __init__(self, carpeta: Path) -> None:
        self._ruta = carpeta / "consola" / "huellas.json"
        self._certificado = carpeta / "tls" / "certificado.pem"

    def huella_para(self, url: str) -> str | None:
        return self._leer().get(url)

    def ya_aceptada(self, url: str, huella: str) -> bool:
        """The data folder's own certificate, or one accepted for another port of that machine."""
        equipo = urlsplit(url).hostname
        return huella == self.huella_local() or any(
            guardada == huella and urlsplit(otra).hostname == equipo
            for otra, guardada in self._leer().items()
        )

    def huella_local(self) -> str | None:
        with suppress(OSError, ValueError):
            pem = self._certificado.read_text(encoding="ascii")
            primero = pem[pem.index(ssl.PEM_HEADER) : pem.index(ssl.PEM_FOOTER)] + ssl.PEM_FOOTER
            return huella_de(ssl.PEM_cert_to_DER_cert(primero))
        return None

    def recordar(self, cliente: Cliente) -> None:
        """Pin the client's certificate for every node that it knows of."""
        if cliente.huella is None or cliente.huella == self.huella_local():
            return
        antes = self._leer()
        ahora = antes | {url: cliente.huella for url in cliente.nodos if url.startswith("https:")}
        if ahora != antes:
            # On a read-only folder the pin lasts for this run, and the question comes again.
            with suppress(OSError):
                self._ruta.parent.mkdir(parents=True, exist_ok=True)
                contenido = json.dumps({"formato": FORMATO, "huellas": ahora}, indent=2)
                escribir_privado(self._ruta, f"{contenido}\n".encode())

    def _leer(self) -> dict[str, str]:
        try:
            huellas = json.loads(self._ruta.read_bytes())["huellas"]
            return {url: leer_huella(huella) for url, huella in huellas.items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError, ErrorDeJuego):
            return {}  # Nothing is trusted, so the player is asked again.
