from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from aulas import inscripcion
from nucleo.bd import sql
from nucleo.nombres import plegar
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Decide quién puede crear una cuenta. Vale al instante, con el servidor en marcha."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "modo",
            nargs="?",
            type=plegar,
            choices=inscripcion.Modo.values,
            help="Sin él, dice cómo está.",
        )

    def handle(self, *args: Any, modo: str | None, **opciones: Any) -> None:
        preparar()
        if modo:
            with sql.transaccion():
                inscripcion.fijar(None, inscripcion.Modo(modo))
            preparar()  # With no server running, nothing else would export it.
        vigente = inscripcion.vigente()
        explicacion = inscripcion.EXPLICACIONES[vigente]
        self.stdout.write(f"Inscripción {vigente.label.lower()}. {explicacion}")
