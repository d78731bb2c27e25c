"""A battle at one instant, and what a player can do in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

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
    ESPERAR = "-"  # This turn's decision is the rival's alone.

    def __init__(self, letra: str) -> None:
        self.letra = letra
        self.movimiento = "1234".index(letra) if letra in "1234" else None
        self.entrante = "abc".index(letra) if letra in "abc" else None


ATAQUES = (Accion.ATAQUE_1, Accion.ATAQUE_2, Accion.ATAQUE_3, Accion.ATAQUE_4)
CAMBIOS = (Accion.CAMBIO_1, Accion.CAMBIO_2, Accion.CAMBIO_3)


class Jugada(Protocol):
    """A choice under any ruleset. Each has one instance, so `is` compares them."""

    @property
    def letra(self) -> str: ...


class Fase(Enum):
    """What the open turn decides. The classic rules know only `ACCION`."""

    EQUIPO = "equipo"
    ACCION = "accion"
    RELEVO = "relevo"


class Motivo(Enum):
    VICTORIA = "victoria"
    RENDICION = "rendicion"
    ABANDONO = "abandono"
    TIEMPO = "tiempo"  # At its limit, or by its organiser as if at its limit.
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
    formato: int = 1  # Names the ruleset.
    variante: str = "clasica"
    # Each side's own levels, where the variant plays at others. XP follows these.
    niveles: tuple[tuple[int, ...], ...] = ()
    # What both sides pick from. `equipos` is empty until they have.
    prestados: tuple[Ejemplar, ...] = ()


class Posicion(Protocol):
    """What the state of every ruleset has, for the code that runs and settles any battle."""

    @property
    def instantanea(self) -> Instantanea: ...
    @property
    def turno(self) -> int: ...
    @property
    def fase(self) -> Fase: ...
    @property
    def salud(self) -> tuple[tuple[int, ...], tuple[int, ...]]: ...
    @property
    def activos(self) -> tuple[int, int]: ...
    @property
    def salieron(self) -> tuple[frozenset[int], frozenset[int]]: ...
    @property
    def hubo_dano(self) -> bool: ...
    @property
    def desenlace(self) -> Desenlace | None: ...
    def activo(self, lado: int) -> Ejemplar: ...
    def en_pie(self, lado: int) -> list[int]: ...
    def acciones(self, lado: int) -> Sequence[Jugada]: ...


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

    @property
    def fase(self) -> Fase:
        return Fase.ACCION

    def activo(self, lado: int) -> Ejemplar:
        return self.instantanea.equipos[lado][self.activos[lado]]

    def en_pie(self, lado: int) -> list[int]:
        return [puesto for puesto, salud in enumerate(self.salud[lado]) if salud > 0]

    def acciones(self, lado: int) -> list[Accion]:
        """Every choice that this side may make now."""
        cambios = [CAMBIOS[puesto] for puesto in self.en_pie(lado) if puesto != self.activos[lado]]
        return [*ATAQUES[: len(self.activo(lado).movimientos)], *cambios, Accion.PASAR]
