from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from pokebatalla.archivos import averias
from pokebatalla.archivos.respaldo.reponer import restaurar


class Command(BaseCommand):
    help = "Deja el servidor como estaba en un respaldo. Lo que había se aparta, no se borra."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "respaldo", type=Path, metavar="ARCHIVO", help="Automático, o hecho con «respaldar»."
        )

    def handle(self, *args: Any, respaldo: Path, **opciones: Any) -> None:
        with averias.explicadas():
            apartados = restaurar(respaldo)
        self.stdout.write(f"Restaurado {respaldo}.")
        if apartados:
            self.stdout.write(f"Lo que había antes queda en {apartados}")
