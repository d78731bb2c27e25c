from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from pokebatalla.archivos import averias
from pokebatalla.archivos.respaldo import crear
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Guarda todo el servidor en un archivo .zip. Se puede usar mientras la gente juega."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destino",
            nargs="?",
            type=Path,
            help="Un archivo nuevo o una carpeta. Por omisión, junto a los respaldos automáticos.",
        )

    def handle(self, *args: Any, destino: Path | None, **opciones: Any) -> None:
        with averias.explicadas():
            if destino and destino.exists() and not destino.is_dir():
                raise CommandError(f"Ya existe {destino}. Elige otro nombre, o una carpeta.")
            if destino and not destino.parent.is_dir():
                raise CommandError(f"No existe la carpeta {destino.parent}. Créala, o elige otra.")
            # An older database is copied as it is: this may be the backup before an upgrade.
            if not crear.hay_datos():
                preparar()
            destino = crear.respaldar(destino)
        self.stdout.write(f"Respaldo guardado en {destino}")
