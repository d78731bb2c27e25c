"""`servidor.json`: which processes serve a data folder, and how they are."""

import http.client
import json
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pokebatalla.carpeta import escribir_privado

FORMATO = 1
NOMBRE = "servidor.json"


@dataclass(frozen=True)
class NodoEnMarcha:
    nombre: str
    url: str
    pid: int
    https: str | None = None  # Its address for teachers, if it has one.


@dataclass(frozen=True)
class Ficha:
    nodos: list[NodoEnMarcha]
    redis: int | None  # Its pid, if this cluster started it.
    lanzador: int
    temporal: bool  # Started by a console, to stop when nobody uses it.
    trabajador: int | None = None  # Its pid, while there are jobs to do.

    def guardar(self, carpeta: Path) -> None:
        documento = {
            "formato": FORMATO,
            "nodos": [vars(nodo) for nodo in self.nodos],
            "redis": {"pid": self.redis},
            "lanzador": {"pid": self.lanzador, "temporal": self.temporal},
            "trabajador": {"pid": self.trabajador},
        }
        escribir_privado(carpeta / NOMBRE, json.dumps(documento, indent=2).encode() + b"\n")


def leer(carpeta: Path) -> Ficha | None:
    """None if there is none, or it makes no sense. It may well be stale: check before trusting."""
    try:
        documento = json.loads((carpeta / NOMBRE).read_bytes())
        redis = (documento.get("redis") or {}).get("pid")
        trabajador = (documento.get("trabajador") or {}).get("pid")
        lanzador = documento.get("lanzador", {})
        return Ficha(
            [
                NodoEnMarcha(str(n["nombre"]), str(n["url"]), int(n["pid"]), n.get("https"))
                for n in documento["nodos"]
            ],
            int(redis) if redis else None,
            int(lanzador.get("pid", 0)),
            bool(lanzador.get("temporal")),
            int(trabajador) if trabajador else None,
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def salud(nodo: NodoEnMarcha, espera: float = 2) -> dict[str, Any] | None:
    """What the node says at `/salud`, plus `listo`. None if it is not there, or does not answer."""
    partes = urlsplit(nodo.url)
    conexion: http.client.HTTPConnection
    if partes.scheme == "https":
        # Our own process, told apart by its pid, and no secret is sent.
        contexto = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        contexto.check_hostname, contexto.verify_mode = False, ssl.CERT_NONE
        conexion = http.client.HTTPSConnection(partes.netloc, timeout=espera, context=contexto)
    else:
        conexion = http.client.HTTPConnection(partes.netloc, timeout=espera)
    try:
        conexion.request("GET", "/salud")
        respuesta = conexion.getresponse()
        informe = dict(json.loads(respuesta.read(4096)))
    except (OSError, ValueError, TypeError, http.client.HTTPException):
        return None
    finally:
        conexion.close()
    # On Windows a virtual environment's `python` is a stub, and the node is its child.
    es_el = nodo.pid in (informe.get("pid"), informe.get("padre"))
    return {**informe, "listo": respuesta.status == 200} if es_el else None
