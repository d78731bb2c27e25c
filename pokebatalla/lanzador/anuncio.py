"""What `servir` prints once it is ready."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import segno

from nucleo import direcciones
from pokebatalla.carpeta import programa
from pokebatalla.lanzador.ficha import NodoEnMarcha


def decir(texto: str) -> None:
    with suppress(OSError):  # A closed terminal or a full log is no reason to stop serving.
        print(texto, flush=True)


def bienvenida(carpeta: Path, nodos: Sequence[NodoEnMarcha], host: str, huella: str | None) -> None:
    primero = nodos[0].url
    lineas = ["Pokebatalla está en marcha. Ctrl-C lo detiene, y nada se pierde.", ""]
    lineas += [f"  {nodo.nombre:<8} {nodo.url}" for nodo in nodos]
    lineas += [
        f"  datos    {carpeta}",
        "",
        f"Jugar:        {programa()} consola",
        f"Web:          {primero}/",
        f"Administrar:  {primero}/admin/ (crea tu cuenta con: {programa()} createsuperuser)",
    ]
    puerto = urlsplit(primero).port or 0
    ajenas = direcciones.de_la_red() if host in direcciones.TODAS else [host]
    urls = [direcciones.url_de(ip, puerto, huella is not None) for ip in ajenas] or [primero]
    if host not in ("127.0.0.1", "localhost", "::1"):
        lineas += ["", "Desde otro equipo, también con Windows, en una copia del proyecto:"]
        lineas += [f"  python scripts/jugar consola --servidor {url}" for url in urls]
    if huella:
        lineas += ["", "Huella del certificado (SHA-256). La consola la muestra la primera vez:"]
        lineas += [f"  {huella}", "", f"Desde un teléfono: {urls[0]}/duelos/"]
        if host in ("127.0.0.1", "localhost", "::1"):
            lineas += ["Ahora solo escucha en este equipo. Para el teléfono, quita --host."]
        lineas += [_codigo_qr(f"{urls[0]}/duelos/")]
    decir("\n".join(lineas))


def _codigo_qr(url: str) -> str:
    dibujo = io.StringIO()
    segno.make(url, micro=False).terminal(dibujo, border=2, compact=True)
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return dibujo.getvalue()
    # White on black whatever the terminal's theme: cameras cannot read it inverted.
    return "\n".join(f"\x1b[97;40m{linea}\x1b[0m" for linea in dibujo.getvalue().splitlines())
