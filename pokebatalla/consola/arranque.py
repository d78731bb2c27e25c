"""From the command line to an open connection."""

import argparse
import asyncio
import os
import sys
import textwrap
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from nucleo.nombres import identificador
from pokebatalla.carpeta import carpeta_de_datos
from pokebatalla.cliente import CertificadoRechazado, Cliente, ErrorDeJuego, normalizar
from pokebatalla.cliente.enlace import OtroProtocolo
from pokebatalla.consola import tuberia
from pokebatalla.consola.confianza import Confianza
from pokebatalla.consola.hilos import en_hilo
from pokebatalla.consola.lienzo import ANCHO
from pokebatalla.consola.pantalla import adaptar
from pokebatalla.consola.pintores import sanear

# A person can give up when they like. A script must end.
PACIENCIA_DE_UN_GUION = 60.0
USO = "Uso: consola [--servidor URL] [--huella AB:CD:…]"
AYUDA = f"""{USO}

Abre la consola del juego. Con órdenes por la entrada estándar, las ejecuta en
orden y termina con el código 1 si alguna falla.

  --servidor URL  A cuál conectarse: aula, aula:8000 o https://aula:8000.
                  Sin esta opción usa el de este equipo, y lo arranca si hace
                  falta.
  --huella H      Acepta el certificado que tenga esa huella SHA-256.
"""


class _Opciones(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse speaks English, and would echo a password typed here by mistake.
        _avisar(f"Hay una opción desconocida o sin su valor. {USO}")
        raise SystemExit(2)


def main(argv: list[str]) -> int:
    """Run the console with the arguments that follow `consola`. Returns the exit status."""
    lector = _Opciones(add_help=False)
    lector.add_argument("-h", "--help", "--ayuda", action="store_true")
    lector.add_argument("--servidor")
    lector.add_argument("--huella")
    opciones = lector.parse_args(argv)
    try:
        if opciones.help:
            tuberia.escribir_llano(AYUDA)
            return 0
        return asyncio.run(_jugar(opciones.servidor, opciones.huella))
    except ErrorDeJuego as error:
        _avisar(error.mensaje)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whoever read our output has gone. Python would try to flush to it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


async def _jugar(servidor: str | None, huella: str | None) -> int:
    interactivo = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    paciencia = None if interactivo else PACIENCIA_DE_UN_GUION
    confianza = Confianza(carpeta_de_datos())
    async with conexion(servidor, huella, paciencia, interactivo) as cliente:
        if not interactivo:
            return await tuberia.correr(cliente, confianza)
        from pokebatalla.consola.terminal import Terminal  # A pipe need not load prompt-toolkit.

        return await Terminal(cliente, confianza).correr()


@asynccontextmanager
async def conexion(
    servidor: str | None, huella: str | None, paciencia: float | None, interactivo: bool = False
) -> AsyncIterator[Cliente]:
    """To that server, or with None to this machine's, which is started if need be."""
    confianza = Confianza(carpeta_de_datos())
    if servidor is None:
        from pokebatalla.lanzador.local import asegurar_cluster  # Only this path pays for it.

        cliente = Cliente(
            await en_hilo(lambda: asegurar_cluster(_avisar)),
            huella=huella or confianza.huella_local(),
            paciencia=paciencia,
            redescubrir=lambda: en_hilo(lambda: asegurar_cluster(lambda _: None)),
        )
    else:
        url = _direccion(servidor, confianza)
        cliente = Cliente(url, huella=huella or confianza.huella_para(url), paciencia=paciencia)
    try:
        try:
            await _abrir(cliente, tantear=servidor is not None and "://" not in servidor)
        except CertificadoRechazado as rechazo:
            if not confianza.ya_aceptada(cliente.nodos[0], rechazo.huella):
                await _preguntar(rechazo, interactivo)
            cliente.huella = rechazo.huella
            await cliente.abrir()
        confianza.recordar(cliente)
        yield cliente
    finally:
        await cliente.cerrar()


def _direccion(servidor: str, confianza: Confianza) -> str:
    """An address with no scheme is http, unless that server has used https before."""
    url = normalizar(servidor)
    return _segura(url) if "://" not in servidor and confianza.huella_para(_segura(url)) else url


def _segura(url: str) -> str:
    return url.replace("http:", "https:", 1)


async def _abrir(cliente: Cliente, *, tantear: bool) -> None:
    """With `tantear`, a port that hangs up on http is tried with https."""
    try:
        await cliente.abrir()
    except OtroProtocolo:
        if not tantear or cliente.url.startswith("https:"):
            raise
        cliente.nodos = [_segura(cliente.url)]
        await cliente.abrir()


async def _preguntar(rechazo: CertificadoRechazado, interactivo: bool) -> None:
    """Return only if the player accepts a certificate seen for the first time."""
    _avisar(f"{rechazo.mensaje} Su huella SHA-256 es:")
    print(rechazo.huella, file=sys.stderr)
    if interactivo and rechazo.codigo == "certificado_desconocido":
        _avisar("Compárala con la que muestra el servidor al arrancar.")
        tuberia.escribir_llano("¿Es la misma? Si lo es, se recordará. [s/N] ")
        with suppress(OSError):
            respuesta = await en_hilo(lambda: os.read(0, 1024))
            if identificador(respuesta.decode(errors="ignore")) in ("s", "si", "y", "yes"):
                return
    raise ErrorDeJuego(
        rechazo.codigo,
        "No se abrió la conexión. Si quien administra el servidor confirma esa huella, "
        "acéptala añadiendo: --huella <huella>",
    )


def _avisar(mensaje: str) -> None:
    lineas = (
        linea  # A command, to be copied whole.
        if linea.startswith("    ")
        else textwrap.fill(linea, ANCHO, break_on_hyphens=False, break_long_words=False)
        for linea in sanear(mensaje).splitlines()
    )
    print(adaptar("\n".join(lineas), sys.stderr.encoding), file=sys.stderr, flush=True)
