from django.apps import AppConfig

from nucleo.bd.cambios import vigilar


class TorneosConfig(AppConfig):
    name = "torneos"

    def ready(self) -> None:
        from torneos import models, receptores  # noqa: F401

        for modelo in (models.Torneo, models.Inscrito, models.Cruce):
            vigilar(models.ARCHIVO, modelo, al_confirmar=True)
