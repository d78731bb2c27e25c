from typing import Any

from django.contrib.staticfiles.management.commands import runserver
from django.core.management import call_command


class Command(runserver.Command):
    """Django's own serves pages but no WebSocket, so nobody could play."""

    help = "Lo mismo que «servir --nodos 1». No se reinicia al cambiar el código."

    def run(self, **opciones: Any) -> None:
        direccion = vars(self)  # Django has read it from the arguments.
        host = "0.0.0.0" if direccion["addr"] == "0" else direccion["addr"]
        argumentos = ["--host", host, "--puerto", direccion["port"], "--nodos", "1"]
        self.stdout.write(f"Aquí runserver es: servir {' '.join(argumentos)}")
        self.stdout.flush()
        call_command("servir", *argumentos)
