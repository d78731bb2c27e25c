"""What `servir` prints once it is ready."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import segno
from django.conf import settings

from nucleo import direcciones
from pokebatalla.carpeta import carpeta_de_respaldos, programa
from pokebatalla.lanzador.ficha import NodoEnMarcha

EN_MARCHA = "Pokebatalla está en marcha."


def decir(texto: str) -> None:
    with suppress(OSError):  # A closed terminal or a full log is no reason to stop serving.
        print(texto, flush=True)


def bienvenida(
    carpeta: Path,
    nodos: Sequence[NodoEnMarcha],
    host: str,
    huella: str | None,
    como_parar: str = "Ctrl-C lo detiene, y nada se pierde.",
) -> None:
    primero, solo_tls = nodos[0].url, nodos[0].url == nodos[0].https
    # On one address of the network, even this machine's own browser counts as another machine.
    propio = primero if direcciones.es_local(host) else nodos[0].https or primero
    lineas = [f"{EN_MARCHA} {como_parar}", ""]
    lineas += [f"  {nodo.nombre:<8} {nodo.url}" for nodo in nodos]
    lineas += [
        f"  datos    {carpeta}",
        f"  respaldos automáticos en {carpeta_de_respaldos(carpeta)}",
        "",
        f"Jugar:        {programa()} consola",
        f"              o en el navegador, {primero}/jugar/",
        f"Web:          {primero}/",
        f"Docentes:     {propio}/aulas/ (crea tu cuenta con: {programa()} docente NOMBRE)",
        f"Administrar:  {propio}/admin/ (crea tu cuenta con: {programa()} createsuperuser)",
    ]
    ajenas = _de_la_clase(carpeta, host)
    urls = [direcciones.url_de(ajena, _puerto(primero), solo_tls) for ajena in ajenas] or [primero]
    solo_aqui = host not in direcciones.TODAS and direcciones.es_local(host)
    if not solo_aqui:
        lineas += ["", "Desde otro equipo, también con Windows, en una copia del proyecto:"]
        lineas += [f"  python scripts/jugar consola --servidor {url}" for url in urls]
    if ajenas and nodos[0].https and not solo_tls:
        segura = direcciones.url_de(ajenas[0], _puerto(nodos[0].https), tls=True)
        lineas += ["", f"Docentes desde otro equipo: {segura}/aulas/"]
        lineas += [f"Duelos con cámara:          {segura}/duelos/"]
    if huella:
        lineas += ["", "El navegador y la consola avisan del certificado. Su huella SHA-256 es:"]
        lineas += [f"  {huella}"]
    if solo_tls:
        lineas += ["", *_para_telefonos_con_tls(urls[0], solo_aqui)]
    elif solo_aqui:
        lineas += ["", "Para jugar desde teléfonos y otros equipos, añade: --host 0.0.0.0"]
    elif not ajenas:
        lineas += ["", "Este equipo no está en ninguna red. Conéctalo, y busca su dirección en:"]
        lineas += [f"  {propio}/aulas/red/"]
    else:
        lineas += ["", *_para_telefonos(urls, nodos)]
    decir("\n".join(lineas))


def _de_la_clase(carpeta: Path, host: str) -> list[str]:
    """This machine's addresses. The one that a teacher chose for the cards comes first."""
    propias, elegida = direcciones.para_la_clase(host, []), direcciones.elegida(carpeta)
    nombres = [*direcciones.nombres_propios(host), *settings.ALLOWED_HOSTS]
    primera = [elegida] if elegida in direcciones.para_la_clase(host, nombres) else []
    return list(dict.fromkeys([*primera, *propias]))


def _puerto(url: str) -> int:
    return urlsplit(url).port or 0


def _para_telefonos(urls: Sequence[str], nodos: Sequence[NodoEnMarcha]) -> list[str]:
    """It goes last, so that the code is whole on the screen."""
    lineas = [f"Desde un teléfono o un navegador de esta red: {urls[0]}/jugar/"]
    # A page loads from one node only, and this machine may be on several networks.
    equipo = urls[0].rpartition(":")[0]
    otras = [*(f"{equipo}:{_puerto(nodo.url)}" for nodo in nodos[1:2]), *urls[1:]]
    lineas += [f"  Si no abre: {url}/jugar/" for url in otras]
    return [*lineas, _codigo_qr(f"{urls[0]}/jugar/")]


def _para_telefonos_con_tls(url: str, solo_aqui: bool) -> list[str]:
    lineas = [
        f"Desde un teléfono: {url}/duelos/ o {url}/jugar/",
        "En un iPhone o un iPad, /jugar/ no conecta con este certificado: inicia sin --tls.",
    ]
    if solo_aqui:
        lineas += ["Ahora solo escucha en este equipo. Para el teléfono, quita --host."]
    return [*lineas, _codigo_qr(f"{url}/")]


def _codigo_qr(url: str) -> str:
    dibujo = io.StringIO()
    segno.make(url, micro=False).terminal(dibujo, border=2, compact=True)
    if not "▀".encode(sys.stdout.encoding or "ascii", "ignore"):
        return ""  # Redirected on Windows, it would be a square of question marks.
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return dibujo.getvalue()
    # White on black whatever the terminal's theme: cameras cannot read it inverted.
    return "\n".join(f"\x1b[97;40m{linea}\x1b[0m" for linea in dibujo.getvalue().splitlines())
