"""The home page's list of games. Each game adds itself from its `AppConfig.ready`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Juego:
    nombre: str
    descripcion: str
    vista: str  # The name of the URL of its main page.
    imagen: str  # A static file, 16:9.
    orden: int
    entrada: str = ""  # Where its card leads, if not to `vista`, which is in the navigation.


JUEGOS: dict[str, Juego] = {}


def anunciar(juego: Juego) -> None:
    JUEGOS[juego.vista] = juego
