"""A fighter, and the damage that it does."""

import math
from dataclasses import dataclass
from fractions import Fraction

from duelos.reglas.elementos import Elemento, factor

NIVEL_MAXIMO = 10
STAB = Fraction(3, 2)


@dataclass(frozen=True)
class Ataque:
    nombre: str
    elemento: Elemento


@dataclass(frozen=True)
class GolpeFuerte(Ataque):
    """An attack that takes a turn to announce, and lands with a `control` of its own."""

    control: int
    tras: int  # How many ordinary attacks come before each announcement.


@dataclass(frozen=True)
class Personaje:
    nombre: str
    nivel: int
    vida: int
    control: int
    habilidad: int
    velocidad: int
    elementos: tuple[Elemento, ...]
    ataques: tuple[Ataque, ...]
    golpe_fuerte: GolpeFuerte | None = None
    oculto: bool = False  # Its elements are not shown until the player finds them out.
    figura: str = ""

    @property
    def iniciativa(self) -> tuple[int, int]:
        return self.habilidad + self.velocidad, self.velocidad

    def efectividad(self, ataque: Ataque) -> Fraction:
        """`tipo1 × tipo2` of an attack that this fighter receives."""
        return math.prod((factor(ataque.elemento, e) for e in self.elementos), start=Fraction(1))

    def control_de(self, ataque: Ataque) -> int:
        return ataque.control if isinstance(ataque, GolpeFuerte) else self.control


def dano(atacante: Personaje, defensor: Personaje, ataque: Ataque, aleatorio: Fraction) -> int:
    # Fractions, because floats land one short when the exact result is whole.
    base = Fraction(6 * atacante.nivel + atacante.control_de(ataque), 4)
    stab = STAB if ataque.elemento in atacante.elementos else 1
    return max(1, math.floor(base + 6 * stab * defensor.efectividad(ataque) * aleatorio))


def amortiguar(golpe: int) -> int:
    """What is left of a hit against a raised guard."""
    return max(1, golpe // 2)
