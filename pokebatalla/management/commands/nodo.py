import logging
import re
from argparse import SUPPRESS, ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from nucleo import direcciones
from nucleo.errores import ErrorDeJuego
from pokebatalla.archivos.sincronizador import sincronizando
from pokebatalla.lanzador import guardia, puertos, redis_ajeno
from pokebatalla.lanzador.encargado import Encargado
from pokebatalla.management.argumentos import entero_entre
from pokebatalla.preparacion import migrar, preparar

registro = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Arranca un solo nodo, para quien pone su propio Redis (REDIS_URL) y su base de datos."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--nombre", required=True, help="Distinto en cada nodo.")
        parser.add_argument("--puerto", required=True, type=entero_entre(1, 65535))
        parser.add_argument("--host", default="127.0.0.1", help="La dirección en la que escucha.")
        parser.add_argument("--url", help="La dirección por la que lo alcanzan los jugadores.")
        parser.add_argument("--certificado", type=Path, help="Un archivo PEM, para servir con TLS.")
        parser.add_argument("--llave", type=Path, help="La llave privada, si va en otro archivo.")
        parser.add_argument(
            "--sin-archivos",
            action="store_true",
            help="No lleva los .dat ni los respaldos: lo hace un nodo de otra máquina.",
        )
        # These two are for `servir`. With the second, the certificate is for that port alone.
        parser.add_argument("--preparado", action="store_true", help=SUPPRESS)
        parser.add_argument("--puerto-seguro", type=int, default=0, help=SUPPRESS)

    def handle(self, *args: Any, nombre: str, puerto: int, host: str, **opciones: Any) -> None:
        if not re.fullmatch(r"[\w.@-]{1,40}", nombre):
            raise CommandError("--nombre lleva de 1 a 40 letras, cifras o signos _ . @ -")
        certificado, llave = opciones["certificado"], opciones["llave"] or opciones["certificado"]
        if not opciones["preparado"]:
            puertos.exigir_libres(host, puerto, 1)
        seguro = opciones["puerto_seguro"]
        escuchas = [puertos.descripcion(host, seguro or puerto, certificado, llave)]
        if seguro:
            escuchas.append(puertos.descripcion(host, puerto, None, None))
        url = _url(opciones["url"], host, puerto, tls=certificado is not None and not seguro)
        settings.ESCUCHA = direcciones.Escucha(host, puerto, seguro)
        settings.ALLOWED_HOSTS += [*direcciones.nombres_propios(host), _anfitrion(url)]
        vigilante = None
        if opciones["preparado"]:
            vigilante = guardia.vigilar_al_lanzador(settings.DATOS)
        else:
            _revisar_redis()
            (migrar if opciones["sin_archivos"] else preparar)()
            registro.info("%s sirve en %s", nombre, url)
        connections.close_all()
        # Imported last: it installs Twisted's reactor, which no other command wants.
        from pokebatalla.servidor.nodo import ServidorDeNodo

        con_archivos = not opciones["sin_archivos"]
        with (
            Encargado(settings.DATOS, respalda=con_archivos, tras=vigilante),
            sincronizando() if con_archivos else nullcontext(),
        ):
            ServidorDeNodo(nombre, url, escuchas).servir()


def _revisar_redis() -> None:
    if not settings.REDIS_URL:
        registro.warning("Sin REDIS_URL este nodo no oye a otros: debe ser el único.")
        return
    try:
        redis_ajeno.exigir_que_sirva(settings.REDIS_URL)
    except ErrorDeJuego as error:
        if error.codigo != "redis_no_contesta":
            raise
        registro.warning("%s El nodo seguirá intentándolo.", error)  # Machines boot in any order.


def _url(pedida: str | None, host: str, puerto: int, tls: bool) -> str:
    if pedida is None:
        propia = (
            next(iter(direcciones.de_la_red()), "127.0.0.1") if host in direcciones.TODAS else host
        )
        return direcciones.url_de(propia, puerto, tls)
    if not re.fullmatch(r"https?://(\[[0-9a-f:]+\]|[\w.-]+)(:\d{1,5})?/?", pedida):
        raise CommandError(f"--url debe ser como https://juego.example:8000, no «{pedida}».")
    return pedida.rstrip("/")


def _anfitrion(url: str) -> str:
    return re.sub(r":\d+$", "", url.partition("://")[2])
