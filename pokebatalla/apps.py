from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate
from django.utils.module_loading import autodiscover_modules


class PokebatallaConfig(AppConfig):
    name = "pokebatalla"

    def ready(self) -> None:
        from pokebatalla import novedades

        novedades.declarar()
        # Where each app declares its commands, its data files and its part in a node.
        autodiscover_modules("comandos", "archivos", "servicio")
        pre_migrate.connect(_antes_de_migrar, sender=apps.get_app_config("nucleo"))


def _antes_de_migrar(plan: list[Any], **_: Any) -> None:
    from pokebatalla import preparacion

    preparacion.antes_de_migrar(bool(plan))
