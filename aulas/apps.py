from django.apps import AppConfig


class AulasConfig(AppConfig):
    name = "aulas"

    def ready(self) -> None:
        from aulas import receptores  # noqa: F401
