from django.apps import AppConfig


class BatallasConfig(AppConfig):
    name = "batallas"

    def ready(self) -> None:
        from batallas import models
        from nucleo.cambios import vigilar

        vigilar("battles.log", models.Resultado)
