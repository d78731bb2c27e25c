"""A battle at one instant, and what a player can do in it."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from entrenadores.fichas import TablaDeTipos
from entrenadores.reglas import Ejemplar

LADOS = (0, 1)


class Accion(Enum):
    """A choice. Its value is its letter in the stored log, so a value never changes."""

    ATAQUE_1 = "1"
    ATAQUE_2 = "2"
    ATAQUE_3 = "3"
    ATAQUE_4 = "4"
    CAMBIO_1 = "a"
    CAMBIO_2 = "b"
    CAMBIO_3 = "c"
    PASAR = "p"
    TIEMPO_AGOTADO = "t"

    def __init__(self, letra: str) -> None:
        self.letra = letra
        self.movimiento = "1234".index(letra) if letra in "1234" else None
        self.entrante = "abc".index(letra) if letra in "abc" else None


ATAQUES = (Accion.ATAQUE_1, Accion.ATAQUE_2, Accion.ATAQUE_3, Accion.ATAQUE_4)
CAMBIOS = (Accion.CAMBIO_1, Accion.CAMBIO_2, Accion.CAMBIO_3)


class Motivo(Enum):
    VICTORIA = "victoria"
    RENDICION = "rendicion"
    ABANDONO = "abandono"
    NULA = "nula"


@dataclass(frozen=True, slots=True)
class Desenlace:
    motivo: Motivo
    ganador: int | None = None


NULA = Desenlace(Motivo.NULA)


@dataclass(frozen=True, slots=True)
class Instantanea:
    """The teams and the type chart as they were at the start. No later edit reaches them."""

    equipos: tuple[tuple[Ejemplar, ...], tuple[Ejemplar, ...]]
    tabla: TablaDeTipos


class Estado(NamedTuple):
    """Each pair is indexed by side. A named tuple, because one is built for every turn."""

    instantanea: Instantanea
    turno: int  # The one now open, from 1.
    salud: tuple[tuple[int, ...], tuple[int, ...]]
    activos: tuple[int, int]
    salieron: tuple[frozenset[int], frozenset[int]]  # Who has taken the field.
    hubo_dano: bool = False
    turnos_en_blanco: int = 0  # In a row, with both clocks run out.
    desenlace: Desenlace | None = None

    @classmethod
    def inicial(cls, instantanea: Instantanea) -> "Estado":
        uno, otro = (tuple(p.salud_maxima for p in equipo) for equipo in instantanea.equipos)
        return cls(instantanea, 1, (uno, otro), (0, 0), (frozenset({0}), frozenset({0})))

    def activo(self, lado: int) -> Ejemplar:
        return self.instantanea.equipos[lado][self.activos[lado]]

    def en_pie(self, lado: int) -> list[int]:
        return [puesto for puesto, salud in enumerate(self.salud[lado]) if salud > 0]

    def acciones(self, lado: int) -> list[Accion]:
        """Every choice that this side may make now."""
        cambios = [CAMBIOS[puesto] for puesto in self.en_pie(lado) if puesto != self.activos[lado]]
        return [*ATAQUES[: len(self.activo(lado).movimientos)], *cambios, Accion.PASAR]
