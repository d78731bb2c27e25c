"""What `pokebatalla.bots` gives a bot, inside the box and outside it."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from batallas.bots import imaginacion
from batallas.bots.imaginacion import Imaginada
from batallas.bots.normal import al_mayor_dano
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista


@dataclass(frozen=True)
class Imaginacion:
    catalogo: Callable[[], Catalogo]

    def imaginar(self, vista: Mapping[str, Any], semilla: int | None = None) -> Imaginada:
        """The battle that a view shows, to try turns on. Each call guesses anew at what is hidden.

        The same `semilla` gives the same guess and the same dice, to compare two actions fairly.
        """
        azar = random.Random(random.getrandbits(64) if semilla is None else semilla)
        return imaginacion.imaginar(vista, self.catalogo(), azar)


def normal(vista: Vista) -> str | None:
    """What the bot `normal` would answer, or None if the view has nothing to decide."""
    if not vista["acciones"]:
        return None
    return random.choice(vista["acciones"]) if vista["fase"] == "equipo" else al_mayor_dano(vista)
