from django.apps import AppConfig


class LaberintosConfig(AppConfig):
    name = "laberintos"

    def ready(self) -> None:
        from laberintos import models
        from nucleo.bd.cambios import vigilar
        from nucleo.web.portada import Juego, anunciar

        vigilar(models.ARCHIVO, models.Laberinto)
        anunciar(
            Juego(
                nombre="Laberintos",
                descripcion="Acá hay gato encerrado… Recorre las habitaciones, junta objetos, "
                "piensa dónde usarlos y escapa en los menos pasos que puedas.",
                vista="laberintos:jugar",
                imagen="laberintos/escenas/biblioteca.svg",
                orden=20,
            )
        )
