"""What a battle was started for, which decides what it pays and how it is treated. Pure.

Its starter gives its teams and its rival. An app above this one registers its own purposes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from batallas.motor.estado import Desenlace, Posicion
from batallas.motor.premios import Premio, premio


def _premio_normal(estado: Posicion, desenlace: Desenlace, lado: int, ataco: bool) -> Premio:
    return premio(estado, desenlace, lado, practica=False)


def _premio_de_practica(estado: Posicion, desenlace: Desenlace, lado: int, ataco: bool) -> Premio:
    return premio(estado, desenlace, lado, practica=True, ataco=ataco)


@dataclass(frozen=True, slots=True)
class Proposito:
    nombre: str
    actividad: str  # As a teacher's page names it.
    # Takes the last position, the outcome, a side, and whether that side ever attacked.
    premio: Callable[[Posicion, Desenlace, int, bool], Premio] = _premio_normal
    sin_premio: str | None = None  # What a player is told when a decided battle pays them nothing.
    presta: bool = False  # Its Pokémon are nobody's, so their ids are not those of an inventory.
    cede: bool = False  # It is voided when a teacher's tournament needs its player.
    sin_revancha: str = ""  # The refusal of a rematch, if it has none.


_PROPOSITOS: dict[str, Proposito] = {}


def registrar(proposito: Proposito) -> Proposito:
    _PROPOSITOS[proposito.nombre] = proposito
    return proposito


def de(nombre: str) -> Proposito:
    """One that nobody registered is treated as an ordinary battle."""
    return _PROPOSITOS.get(nombre) or Proposito(nombre, nombre.capitalize())


def que_ceden() -> list[str]:
    return [nombre for nombre, proposito in _PROPOSITOS.items() if proposito.cede]


LIBRE = registrar(Proposito("libre", "Batalla"))
PRACTICA = registrar(
    Proposito(
        "practica",
        "Practica con un bot",
        _premio_de_practica,
        "Sin monedas ni XP: una práctica paga si atacas y la juegas hasta el final.",
    )
)
