import asyncio
import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from batallas import variantes
from nucleo.errores import ErrorDeJuego
from pokebatalla.administracion import terminal
from pokebatalla.bots.en_linea import Mente, Participante
from pokebatalla.consola.arranque import conexion
from taller.fuente import FaltaDeBot
from taller.lectura import leer_bot
from taller.obrero import Obrero


class Command(BaseCommand):
    help = (
        "Pone un bot a jugar en un servidor: busca rivales hasta que lo interrumpas, o juega un "
        "torneo hasta que termine. El archivo corre con tus permisos: usa solo los de confianza."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "bot", metavar="BOT", help="facil, normal, dificil o un archivo con elegir(vista)."
        )
        parser.add_argument("--usuario", required=True, help="Si no existe, se registra.")
        parser.add_argument(
            "--clave",
            help="Sin ella, la toma de POKEBATALLA_CLAVE o la pregunta, y así no queda a la vista.",
        )
        parser.add_argument("--servidor", metavar="URL", help="Sin él, el de este equipo.")
        parser.add_argument("--huella", help="Acepta el certificado con esa huella SHA-256.")
        parser.add_argument(
            "--variante",
            default=variantes.CLASICA.nombre,
            help="En cuál busca rival: clasica (si no se dice), nivelada, tactica o espejo.",
        )
        parser.add_argument("--torneo", metavar="ID", help="Juega ese torneo, en su variante.")

    def handle(self, *args: Any, bot: str, variante: str, **opciones: Any) -> None:
        variante = variantes.leer(variante).nombre
        # Taken out of the environment, which the bot's own code would inherit.
        del_entorno = os.environ.pop("POKEBATALLA_CLAVE", "")
        opciones["clave"] = (
            opciones["clave"] or del_entorno or terminal.preguntar("Clave: ", oculta=True)
        )
        with Obrero() as obrero:
            mente = Mente(leer_bot(bot, confiar=True), obrero)
            try:
                mente.cargar()
            except FaltaDeBot as error:
                raise ErrorDeJuego("argumentos_invalidos", str(error.falta)) from None
            asyncio.run(self._jugar(mente, variante, opciones))

    async def _jugar(self, mente: Mente, variante: str, opciones: dict[str, Any]) -> None:
        async with conexion(opciones["servidor"], opciones["huella"], paciencia=None) as cliente:
            await cliente.conectar(opciones["usuario"], opciones["clave"])
            participante = Participante(cliente, mente, self._decir)
            if opciones["torneo"] is None:
                await participante.buscar(variante)
            else:
                await participante.competir(opciones["torneo"])

    def _decir(self, linea: str) -> None:
        self.stdout.write(linea)
        self.stdout.flush()
