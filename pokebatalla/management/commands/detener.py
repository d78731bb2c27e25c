from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from pokebatalla.lanzador import local


class Command(BaseCommand):
    help = "Detiene el servidor de esta carpeta de datos. Las batallas siguen cuando vuelva."
    requires_system_checks = ()

    def handle(self, *args: Any, **opciones: Any) -> None:
        habia = local.detener(settings.DATOS)
        self.stdout.write("Servidor detenido." if habia else "No había un servidor en marcha.")
