from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PokebatallaConfig(AppConfig):
    name = "pokebatalla"

    def ready(self) -> None:
        # Each app declares its console commands in `comandos`, and its data files in `archivos`.
        autodiscover_modules("comandos", "archivos")
