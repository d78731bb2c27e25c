from django.apps import AppConfig

from nucleo.bd.cambios import vigilar


class AcademiaConfig(AppConfig):
    name = "academia"

    def ready(self) -> None:
        from academia import models

        vigilar(models.ARCHIVO, models.Respuesta, al_confirmar=True)
