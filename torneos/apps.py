from django.apps import AppConfig


class TorneosConfig(AppConfig):
    name = "torneos"

    def ready(self) -> None:
        from torneos import receptores  # noqa: F401
