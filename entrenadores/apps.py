from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class EntrenadoresConfig(AppConfig):
    name = "entrenadores"
    verbose_name = "Juego"

    def ready(self) -> None:
        from entrenadores import catalogo, models, recibos
        from nucleo.bd.cambios import vigilar
        from nucleo.web import formularios

        for modelo in (models.Especie, models.Movimiento, models.Aprendizaje, models.Efectividad):
            vigilar(catalogo.ARCHIVO, modelo)
        vigilar(catalogo.ARCHIVO, models.AprendizajeTactico)
        exportadas = (
            "username",
            "rotulo",
            "identidad",
            "password",
            "is_active",
            "monedas",
            "cargado",
            "nombre_cargado",
        )
        vigilar("trainers.dat", models.Entrenador, clave="id", columnas=exportadas)
        for propio in (models.Pokemon, models.EspecieTenida, models.Equipo, models.Logro):
            vigilar("trainers.dat", propio, clave="entrenador_id")
        vigilar("trainers.dat", models.Especie, columnas=("nombre",))  # Records name species.
        vigilar("progreso.log", models.Hecho, al_confirmar=True)
        formularios.usar_recibos(recibos)
        post_save.connect(_abrir_el_libro, sender=models.Entrenador)


def _abrir_el_libro(instance: Any, created: bool, raw: bool, **_: Any) -> None:
    from entrenadores import monedero

    if created and not raw:
        monedero.apuntar(instance.pk, instance.monedas, "bienvenida")
