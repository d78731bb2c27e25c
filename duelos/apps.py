from django.apps import AppConfig


class DuelosConfig(AppConfig):
    name = "duelos"

    def ready(self) -> None:
        from duelos import models
        from nucleo.bd.cambios import vigilar
        from nucleo.web.portada import Juego, anunciar

        for modelo in (models.Personaje, models.Enemigo, models.Etapa, models.Encuentro):
            vigilar(models.ARCHIVO, modelo)
        anunciar(
            Juego(
                nombre="Duelos",
                descripcion="Cinco épocas en píxeles, de un puerto colonial a la cámara de tu "
                "teléfono. Lee los elementos, cúbrete a tiempo y recupera el reloj.",
                vista="duelos:jugar",
                imagen="duelos/portada.png",
                orden=30,
            )
        )
