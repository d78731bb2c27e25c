from django.apps import AppConfig

from nucleo.web.portada import Juego, anunciar


class BatallasConfig(AppConfig):
    name = "batallas"

    def ready(self) -> None:
        from batallas import models, receptores  # noqa: F401
        from nucleo.bd.cambios import vigilar

        vigilar("battles.log", models.Resultado, al_confirmar=True)
        vigilar("trainers.dat", models.Puntuacion, clave="entrenador_id")
        anunciar(
            Juego(
                nombre="Batallas",
                descripcion="Abre sobres, arma un equipo de tres Pokémon y combate por turnos "
                "contra amigos o contra bots.",
                vista="batallas:indice",
                imagen="batallas/portada.svg",
                orden=0,
                entrada="jugar",
            )
        )
