"""Replaces Django's command, which speaks English and cannot promote a player."""

import os
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from entrenadores import intentos
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, usuario_valido
from nucleo.bd import sql
from nucleo.nombres import citar, como_se_escribio, plegar
from pokebatalla import preparacion
from pokebatalla.administracion import terminal


class Command(BaseCommand):
    help = "Crea una cuenta con todos los permisos de administración. También puede jugar."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--username", "--usuario", help="El nombre de la cuenta.")
        parser.add_argument("--email", help="Opcional: el juego no envía correo.")
        parser.add_argument(
            "--noinput",
            "--no-input",
            action="store_false",
            dest="interactive",
            help="No pregunta nada. La clave sale de DJANGO_SUPERUSER_PASSWORD.",
        )
        parser.add_argument(
            "--ascender",
            action="store_true",
            help="Si la cuenta ya existe, le da los permisos y le pone la clave nueva.",
        )

    def handle(self, *args: Any, **opciones: Any) -> None:
        preparacion.preparar()
        escrito = _usuario(opciones["username"], opciones["interactive"])
        usuario = plegar(escrito)
        correo = _correo(opciones["email"])
        _cuenta(usuario, opciones["ascender"])  # Refuses before it asks for a password.
        if opciones["interactive"]:
            clave: str | None = terminal.pedir_clave()
        else:
            clave = os.environ.get("DJANGO_SUPERUSER_PASSWORD")
        # A promoted account never keeps its password: someone else may have taken the name first.
        cifrada = make_password(None) if clave is None else terminal.cifrar(clave)
        with sql.transaccion():
            cuenta = _cuenta(usuario, opciones["ascender"])
            cuenta.password, cuenta.email = cifrada, correo or cuenta.email
            cuenta.rotulo = cuenta.rotulo or como_se_escribio(escrito)
            cuenta.is_active = cuenta.is_staff = cuenta.is_superuser = True
            cuenta.save()
            intentos.perdonar(usuario)
        preparacion.preparar()  # With no server running, nothing else would export the account.
        if opciones["verbosity"]:
            self.stdout.write(f"{usuario} ya administra el servidor, en su página /admin/.")
            if clave is None:
                self.stdout.write(f"Aún no tiene clave. Pónsela con: changepassword {usuario}")


def _usuario(dado: str | None, interactivo: bool) -> str:
    if dado is None and interactivo:
        dado = terminal.preguntar("Usuario: ")
    dado = dado or os.environ.get("DJANGO_SUPERUSER_USERNAME")
    if not dado:
        raise CommandError("Falta el nombre de la cuenta. Dalo con --username.")
    if not usuario_valido(plegar(dado)):
        raise CommandError(f"{citar(dado)} no vale. {REGLA_DE_USUARIO}")
    return dado


def _correo(dado: str | None) -> str:
    correo = dado or os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
    try:
        Entrenador._meta.get_field("email").clean(correo, None)
    except ValidationError as error:
        raise CommandError(f"{citar(correo)} no es un correo. Corrígelo o quítalo.") from error
    return correo


def _cuenta(usuario: str, ascender: bool) -> Entrenador:
    cuenta = Entrenador.objects.filter(username=usuario).first()
    if cuenta and cuenta.is_superuser and not ascender:
        raise CommandError(
            f"{usuario} ya es superusuario. Si olvidó su clave: changepassword {usuario}"
        )
    if cuenta and not ascender:
        raise CommandError(
            f"Ya hay un entrenador llamado {usuario}. Elige otro nombre, o añade --ascender para "
            "darle los permisos y una clave nueva: conserva sus Pokémon y sus monedas."
        )
    return cuenta or Entrenador(username=usuario)
