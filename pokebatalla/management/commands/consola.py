from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    """`entrada.main` starts the console without Django. This lists it in `manage.py help`."""

    help = "Abre la consola del juego. Con --servidor URL, contra el servidor de otro equipo."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--servidor", metavar="URL")

    def handle(self, *args: Any, servidor: str | None, **opciones: Any) -> None:
        from pokebatalla import consola

        raise SystemExit(consola.main(["--servidor", servidor] if servidor else []))
