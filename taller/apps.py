from django.apps import AppConfig


class TallerConfig(AppConfig):
    name = "taller"

    def ready(self) -> None:
        from nucleo.bd.cambios import vigilar
        from taller import models

        vigilar(models.ARCHIVO, models.Borrador, columnas=("nivel",), al_confirmar=True)
        vigilar(models.ARCHIVO, models.Version, columnas=("archivos",), al_confirmar=True)
