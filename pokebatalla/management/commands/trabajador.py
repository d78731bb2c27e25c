import logging
import secrets
import sys
import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

import psutil
from django.conf import settings
from django.core.management import BaseCommand
from filelock import FileLock, Timeout

from nucleo.bd import sql, wal
from nucleo.trabajos import Trabajador
from pokebatalla.archivos import averias
from pokebatalla.carpeta import cerrojo_de_trabajador
from pokebatalla.preparacion import migrar

registro = logging.getLogger(__name__)
# Not the lowest: on a busy machine it would sit on SQLite's write lock, waiting for the CPU.
_PRIORIDAD = 10
_SONDEO = 0.2
_SEGUNDOS_DE_OCIO = 20


class Command(BaseCommand):
    help = (
        "Hace los trabajos lentos de la cola, hasta que se le detiene. «servir» y «nodo» ya "
        "arrancan los que hacen falta: esta orden añade otro, aquí o en otra máquina."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--del-servidor", help=SUPPRESS)  # The name that its server gives it.
        parser.add_argument("--puesto", type=int, default=0, help=SUPPRESS)

    def handle(self, *args: Any, del_servidor: str | None, puesto: int, **opciones: Any) -> None:
        if not del_servidor:
            migrar()
            registro.info("El trabajador atiende la cola. Ctrl-C lo detiene, y nada se pierde.")
            _trabajar(Trabajador(secrets.token_hex(8)), float("inf"))
            return
        try:
            with FileLock(cerrojo_de_trabajador(settings.DATOS, puesto), timeout=1):
                _trabajar(Trabajador(del_servidor), _SEGUNDOS_DE_OCIO)
        except Timeout:
            return  # The data folder has that worker already.


def _trabajar(trabajador: Trabajador, ocio: float) -> None:
    """Until it has had nothing to do for `ocio` seconds."""
    proceso = psutil.Process()
    if sys.platform == "win32":
        proceso.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        proceso.nice(max(proceso.nice(), _PRIORIDAD))
    limite, averia = time.monotonic() + ocio, ""
    while time.monotonic() < limite:
        try:
            if trabajador.hacer_uno():
                wal.volcar_si_crecio()  # There may be no server running.
                limite, averia = time.monotonic() + ocio, ""
                continue
        except sql.AVERIAS as error:
            if averia != (averia := averias.explicar(error)):
                registro.error("El trabajador espera. %s", averia)
            sql.cerrar()
        time.sleep(_SONDEO)
