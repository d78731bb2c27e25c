import signal
from typing import Any

from django.core.management.base import BaseCommand

from pokebatalla import demo


class Command(BaseCommand):
    help = "Juega una batalla de ejemplo, entera, en dos nodos y una carpeta temporales."
    requires_system_checks = ()

    def handle(self, *args: Any, **opciones: Any) -> None:
        # The cluster is detached, so it is stopped only if this process gets to unwind.
        for nombre in ("SIGTERM", "SIGHUP"):
            if senal := getattr(signal, nombre, None):
                signal.signal(senal, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            demo.main()
        except BrokenPipeError:
            raise SystemExit(1) from None
