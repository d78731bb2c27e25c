from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from nucleo.errores import ErrorDeJuego
from pokebatalla.archivos import averias
from pokebatalla.lanzador import fondo
from pokebatalla.lanzador.local import YA_HAY_OTRO
from pokebatalla.lanzador.puertos import PUERTO_HABITUAL
from pokebatalla.lanzador.servir import Lanzador, Opciones
from pokebatalla.management.argumentos import entero_entre


class Command(BaseCommand):
    help = "Arranca Redis y los nodos, y reinicia el que muera. Ctrl-C lo detiene todo."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--puerto",
            type=entero_entre(0, 65535),
            default=PUERTO_HABITUAL,
            help="El del primer nodo; los demás usan los siguientes. Con 0, el primero libre.",
        )
        parser.add_argument("--nodos", type=entero_entre(1, 16), default=2)
        parser.add_argument(
            "--host",
            help="127.0.0.1 si no se indica. 0.0.0.0 deja entrar desde toda la red, y da HTTPS a "
            "los docentes en los puertos que siguen a los de los nodos.",
        )
        parser.add_argument(
            "--tls",
            action="store_true",
            help="Solo HTTPS, también para los alumnos. Para toda la red, salvo que pongas --host.",
        )
        parser.add_argument(
            "--fondo",
            action="store_true",
            help="Sigue en marcha al cerrar la terminal, hasta la orden «detener».",
        )
        parser.add_argument(
            "--apagar-tras",
            type=entero_entre(1, 10**7),
            metavar="SEGUNDOS",
            help="Se apaga solo tras ese tiempo sin uso.",
        )

    def handle(self, *args: Any, **o: Any) -> None:
        # TLS is for phones and other machines: on loopback alone it would serve no purpose.
        host = o["host"] or ("0.0.0.0" if o["tls"] else "127.0.0.1")
        opciones = Opciones(o["puerto"] or None, o["nodos"], host, o["tls"], o["apagar_tras"])
        try:
            with averias.explicadas():
                if o["fondo"]:
                    fondo.servir(settings.DATOS, opciones)
                else:
                    Lanzador(opciones).servir()
        except ErrorDeJuego as error:
            if error.codigo == "servidor_en_marcha":
                raise CommandError(error.mensaje, returncode=YA_HAY_OTRO) from None
            raise
