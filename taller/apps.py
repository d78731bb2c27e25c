from django.apps import AppConfig


class TallerConfig(AppConfig):
    name = "taller"

    def ready(self) -> None:
        from nucleo.bd.cambios import vigilar
        from nucleo.web.portada import Juego, anunciar
        from taller import models

        vigilar(models.ARCHIVO, models.Borrador, columnas=("nivel",), al_confirmar=True)
        vigilar(models.ARCHIVO, models.Version, columnas=("archivos",), al_confirmar=True)
        anunciar(
            Juego(
                nombre="Taller",
                descripcion="Escribe en Python un bot que combata por ti, sin instalar nada. "
                "Pruébalo, mira por qué pierde y supera seis niveles.",
                vista="taller:taller",
                imagen="taller/portada.svg",
                orden=40,
            )
        )
