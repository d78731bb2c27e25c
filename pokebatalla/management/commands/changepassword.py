"""Replaces Django's command, which writes back the coins that it read before the prompt."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from entrenadores import cuentas
from entrenadores.admin_acceso import poner_clave
from nucleo.errores import ErrorDeJuego
from pokebatalla import preparacion
from pokebatalla.administracion import terminal


class Command(BaseCommand):
    help = "Pone una clave nueva a una cuenta, también a la de un superusuario."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("usuario")

    def handle(self, *args: Any, **opciones: Any) -> None:
        preparacion.preparar()
        try:
            entrenador = cuentas.buscar(opciones["usuario"])
        except ErrorDeJuego as error:
            raise CommandError(error.mensaje) from error
        aviso = poner_clave(entrenador, terminal.cifrar(terminal.pedir_clave()))
        preparacion.preparar()  # With no server running, nothing else would export the change.
        self.stdout.write(aviso)
