from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class SobresConfig(AppConfig):
    name = "sobres"

    def ready(self) -> None:
        from entrenadores import rotulos
        from nucleo.bd.cambios import vigilar
        from sobres import models, tienda

        vigilar(tienda.ARCHIVO, models.TipoDeSobre)
        vigilar("trainers.dat", models.Sobre, clave="entrenador_id")
        vigilar("trainers.dat", models.TipoDeSobre, columnas=("tipo",))  # Records name pack types.
        rotulos.CATALOGOS["sobres"] = models.TipoDeSobre, "tipo"
        post_save.connect(_dar_la_bienvenida, sender=settings.AUTH_USER_MODEL)


def _dar_la_bienvenida(instance: Any, created: bool, raw: bool, **_: Any) -> None:
    from sobres import tienda

    if created and not raw:
        tienda.regalar_el_primero(instance.pk)
