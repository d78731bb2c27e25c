from django.apps import AppConfig
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class NucleoConfig(AppConfig):
    name = "nucleo"
    verbose_name = "Servidor"

    def ready(self) -> None:
        from nucleo.bd import cambios, paso

        pre_migrate.connect(cambios.quitar_disparadores, sender=self)
        post_migrate.connect(cambios.poner_disparadores, sender=self)
        if connection.vendor == "postgresql":
            from nucleo.bd.plazo import VIGIA

            connection_created.connect(VIGIA.al_conectar)
        else:
            connection_created.connect(paso.al_conectar)
