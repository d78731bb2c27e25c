from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class NucleoConfig(AppConfig):
    name = "nucleo"
    verbose_name = "Servidor"

    def ready(self) -> None:
        from nucleo import cambios

        pre_migrate.connect(cambios.quitar_disparadores, sender=self)
        post_migrate.connect(cambios.poner_disparadores, sender=self)
