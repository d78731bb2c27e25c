from django.apps import AppConfig

from nucleo.bd.cambios import vigilar


class TorneosConfig(AppConfig):
    name = "torneos"

    def ready(self) -> None:
        from torneos import models, receptores  # noqa: F401

        vigilar(models.ARCHIVO, models.Torneo, clave="id", al_confirmar=True)
        for modelo in (models.Inscrito, models.Cruce):
            vigilar(models.ARCHIVO, modelo, clave="torneo_id", al_confirmar=True)
