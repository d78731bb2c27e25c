from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from aulas import grupos, temporadas
from nucleo.bd import sql
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Guarda la clasificación para siempre y reinicia el Elo. Nadie pierde lo que tiene."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("nombre", help="El de la que termina, como «Primer trimestre».")
        parser.add_argument("--grupo", metavar="NOMBRE", help="Sin él, todo el servidor.")

    def handle(self, *args: Any, nombre: str, **opciones: Any) -> None:
        preparar()
        with sql.transaccion(larga=True):
            grupo = None if opciones["grupo"] is None else grupos.buscar(opciones["grupo"])
            temporada = temporadas.cerrar(None, grupo, nombre)
        preparar()  # With no server running, nothing else would export it.
        self.stdout.write(
            f"Temporada {temporada} cerrada. El Elo de {grupo or 'todos'} empieza de nuevo."
        )
