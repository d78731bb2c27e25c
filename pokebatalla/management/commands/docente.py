from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from aulas import grupos
from aulas.models import Grupo
from entrenadores import cuentas
from entrenadores.admin_acceso import SIGUE_DESACTIVADA
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.bd import sql
from nucleo.nombres import citar, plegar
from pokebatalla.administracion import terminal
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = (
        "Hace docente a una cuenta, que lleva sus grupos en /aulas/. Pide una clave: la crea con "
        "ella o, si ya existía, se la cambia."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("usuario", help="El nombre de la cuenta.")
        parser.add_argument("--grupo", metavar="NOMBRE", help="Un grupo que ya existe.")
        parser.add_argument(
            "--quitar", action="store_true", help="Deja de ser docente, o de serlo en ese grupo."
        )

    def handle(self, *args: Any, usuario: str, quitar: bool, **opciones: Any) -> None:
        if not usuario_valido(plegar(usuario)):
            raise CommandError(f"{citar(usuario)} no vale. {REGLA_DE_USUARIO}")
        preparar()
        grupo = None if opciones["grupo"] is None else grupos.buscar(opciones["grupo"])
        if quitar:
            with sql.transaccion():
                grupos.cesar_docente(None, cuentas.buscar(usuario), grupo)
            self.stdout.write(f"{usuario} ya no es docente{f' de {grupo}' if grupo else ''}.")
        else:
            self._nombrar(usuario, grupo)
        preparar()  # With no server running, nothing else would export it.

    def _nombrar(self, usuario: str, grupo: Grupo | None) -> None:
        cuenta = cuentas.por_su_nombre(plegar(usuario))
        if cuenta:
            cifrada = terminal.clave_de_docente(cuenta)
        elif reparo := reparo_a_un_nombre_nuevo(usuario):
            raise CommandError(reparo)
        else:
            cifrada = terminal.cifrar(terminal.pedir_clave())
            cuenta = Entrenador(username=usuario, password=cifrada)
        with sql.transaccion():
            if cuenta.pk is None:
                cuenta.save()
            grupos.nombrar_docente(None, cuenta, grupo, cifrada)
        self.stdout.write(f"{cuenta} ya es docente. Su página del servidor es /aulas/")
        if not cuenta.is_active:
            self.stdout.write(SIGUE_DESACTIVADA)
