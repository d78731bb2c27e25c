"""From the records of `duelos.dat` to the fighters that a duel works on."""

from collections.abc import Mapping
from typing import Any

from duelos.reglas.elementos import Elemento
from duelos.reglas.personaje import Ataque, GolpeFuerte, Personaje

Registro = Mapping[str, Any]


def jugable(registro: Registro, nivel: int) -> Personaje:
    """A playable character, at the level that a stage gives it."""
    vida = registro["vida"] + registro["vida_por_nivel"] * (nivel - 1)
    return Personaje(nivel=nivel, vida=vida, **_comunes(registro))


def enemigo(registro: Registro) -> Personaje:
    golpe = registro["golpe_fuerte"]
    return Personaje(
        nivel=registro["nivel"],
        vida=registro["vida"],
        golpe_fuerte=golpe and GolpeFuerte(**{**golpe, "elemento": Elemento(golpe["elemento"])}),
        oculto=registro["oculto"],
        **_comunes(registro),
    )


def _comunes(registro: Registro) -> dict[str, Any]:
    return {
        **{c: registro[c] for c in ("nombre", "figura", "control", "habilidad", "velocidad")},
        "elementos": tuple(map(Elemento, registro["elementos"])),
        "ataques": tuple(Ataque(a["nombre"], Elemento(a["elemento"])) for a in registro["ataques"]),
    }
