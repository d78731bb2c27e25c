from django.core.management.base import BaseCommand

from nucleo.errores import ErrorDeJuego


class Command(BaseCommand):
    """Django's runner would find none of pytest's tests, and report success."""

    help = "Las pruebas no se corren así, sino con scripts/probar."

    def run_from_argv(self, argv: list[str]) -> None:
        raise ErrorDeJuego(
            "orden_desconocida",
            "Las pruebas son de pytest. En una copia del proyecto, córrelas con: scripts/probar "
            "(o, solo las rápidas: scripts/probar --rapido)",
        )
