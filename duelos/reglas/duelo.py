"""The state of a duel. It is stored as it stands, so its fields are a versioned format."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from duelos.reglas.elementos import Elemento
from duelos.reglas.personaje import Personaje


class Lado(StrEnum):
    JUGADOR = "jugador"
    ENEMIGO = "enemigo"


class Accion(StrEnum):
    ATACAR = "atacar"
    DEFENDER = "defender"
    ANUNCIAR = "anunciar"


class Estado(StrEnum):
    EN_CURSO = "en_curso"
    VICTORIA = "victoria"
    DERROTA = "derrota"


class Motivo(StrEnum):
    VIDA = "vida"
    TIEMPO = "tiempo"
    RENDICION = "rendicion"


@dataclass(frozen=True)
class Suceso:
    quien: Lado
    accion: Accion
    rival: int  # Which enemy of the chain was in the ring.
    vida_jugador: int  # Both healths, after it.
    vida_enemigo: int
    dano: int = 0  # Not capped at the health that was left.
    ataque: str | None = None
    elemento: Elemento | None = None
    efectividad: float | None = None
    fuerte: bool = False
    defendido: bool = False
    turno_perdido: bool = False  # The enemy acts because the player's turn ran out.


@dataclass(frozen=True)
class Duelo:
    """Between calls it is always the player's turn, or the duel is over."""

    semilla: str
    jugador: Personaje
    rivales: tuple[Personaje, ...]
    vida_jugador: int
    vida_enemigo: int
    revelado: bool = False
    rival: int = 0
    seguidos: int = 0  # The enemy's ordinary attacks since its last heavy one.
    anunciado: bool = False
    defendiendo: bool = False
    reloj: float = 0  # The second of the duel at which this turn began, or the duel ended.
    sucesos: tuple[Suceso, ...] = ()
    estado: Estado = Estado.EN_CURSO
    motivo: Motivo | None = None

    @property
    def en_curso(self) -> bool:
        return self.estado == Estado.EN_CURSO

    @property
    def enemigo(self) -> Personaje:
        return self.rivales[self.rival]

    @property
    def ventaja(self) -> Fraction:
        """The player's share of health less the enemies', counting those still waiting."""
        en_pie = self.vida_enemigo + sum(r.vida for r in self.rivales[self.rival + 1 :])
        total = sum(r.vida for r in self.rivales)
        return Fraction(self.vida_jugador, self.jugador.vida) - Fraction(en_pie, total)

    def conoce(self, rival: int) -> bool:
        """Whether an enemy's elements are shown. A dialogue or a strong hit gives them away."""
        return (
            self.revelado
            or not self.rivales[rival].oculto
            or any(
                s.quien == Lado.JUGADOR and s.rival == rival and (s.efectividad or 0) > 1
                for s in self.sucesos
            )
        )
