from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PokebatallaConfig(AppConfig):
    name = "pokebatalla"

    def ready(self) -> None:
        from pokebatalla import novedades

        novedades.declarar()
        # Where each app declares its commands, its data files and its part in a node.
        autodiscover_modules("comandos", "archivos", "servicio")
