from django.apps import AppConfig

from nucleo.bd.cambios import vigilar


class AcademiaConfig(AppConfig):
    name = "academia"

    def ready(self) -> None:
        from academia import models
        from academia.ruta import receptores  # noqa: F401

        vigilar(models.ARCHIVO, models.Respuesta, al_confirmar=True)
        vigilar(models.ARCHIVO, models.DiaDeRuta, al_confirmar=True)
        vigilar(models.ARCHIVO, models.IntentoDeRuta, al_confirmar=True)
