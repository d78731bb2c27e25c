from django.apps import AppConfig


class AulasConfig(AppConfig):
    name = "aulas"

    def ready(self) -> None:
        from aulas import models, receptores  # noqa: F401
        from nucleo.bd.cambios import vigilar

        for modelo in (
            *(models.Inscripcion, models.Docente, models.Grupo, models.Grupo.docentes.through),
            *(models.Alumno, models.NombreAnterior, models.Bloqueo, models.Tarea),
            models.Temporada,  # Its `Marca` and `Integrante` rows are written with it.
        ):
            vigilar(models.ARCHIVO, modelo)
        vigilar(models.ARCHIVO_DE_ENTREGAS, models.Encargo, al_confirmar=True)
        # Not the columns that each slice of a marking writes.
        columnas = ("entrenador_id", "via", "aceptada", "codigo", "calificada")
        vigilar(models.ARCHIVO_DE_ENTREGAS, models.Entrega, columnas=columnas, al_confirmar=True)
