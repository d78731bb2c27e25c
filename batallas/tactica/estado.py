"""A tactical battle at one instant, and what a player can do in it.

Nothing here is hidden from the players, except the rival's picks that have not entered.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Desenlace, Fase, Instantanea
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar

PRESTADOS = 6
ETAPA_MAXIMA = 6
SIN_ETAPAS = (0, 0, 0)
ATAQUE, DEFENSA, VELOCIDAD = range(3)  # Places in `etapas`, as in `fichas.ETAPAS`.
_PRIMERA_LETRA = 0x100  # «Ā». The log has one letter a choice, and ASCII has too few.


class Alineacion(NamedTuple):
    """A pick of three of the lent six. The first leads."""

    letra: str
    puestos: tuple[int, ...]


ALINEACIONES = {
    puestos: Alineacion(chr(_PRIMERA_LETRA + n), puestos)
    for n, puestos in enumerate(permutations(range(PRESTADOS), TAMANO_DE_EQUIPO))
}
Eleccion = Accion | Alineacion


class Marcas(NamedTuple):
    """What one Pokémon takes to the bench, besides its health."""

    condicion: str | None = None
    dormido: int = 0  # Actions lost to this sleep so far.
    gastados: tuple[int, ...] = (0, 0, 0, 0)  # Uses of each move that has a limit.


class Estado(NamedTuple):
    """Each pair is indexed by side. Once both have picked, `instantanea.equipos` is their picks."""

    instantanea: Instantanea
    turno: int  # The decision now open, from 1. Picks and replacements have their own number.
    fase: Fase
    salud: tuple[tuple[int, ...], tuple[int, ...]]
    marcas: tuple[tuple[Marcas, ...], tuple[Marcas, ...]]
    activos: tuple[int, int] = (0, 0)
    etapas: tuple[tuple[int, ...], tuple[int, ...]] = (SIN_ETAPAS, SIN_ETAPAS)  # Of the active two.
    protegieron: tuple[bool, bool] = (False, False)  # Who used protection in the last action.
    salieron: tuple[frozenset[int], frozenset[int]] = (frozenset({0}), frozenset({0}))
    jugados: int = 0  # Turns of `Fase.ACCION`.
    hubo_dano: bool = False
    turnos_en_blanco: int = 0  # In a row, with both clocks run out.
    desenlace: Desenlace | None = None

    @classmethod
    def inicial(cls, instantanea: Instantanea, turno: int = 1) -> "Estado":
        uno, otro = instantanea.equipos
        if not uno:
            nadie = frozenset[int]()
            return cls(instantanea, turno, Fase.EQUIPO, ((), ()), ((), ()), salieron=(nadie, nadie))
        salud = tuple(p.salud_maxima for p in uno), tuple(p.salud_maxima for p in otro)
        marcas = (Marcas(),) * len(uno), (Marcas(),) * len(otro)
        return cls(instantanea, turno, Fase.ACCION, salud, marcas)

    def activo(self, lado: int) -> Ejemplar:
        return self.instantanea.equipos[lado][self.activos[lado]]

    def condicion(self, lado: int) -> str | None:
        """The active Pokémon's."""
        return self.marcas[lado][self.activos[lado]].condicion

    def en_pie(self, lado: int) -> list[int]:
        return [puesto for puesto, salud in enumerate(self.salud[lado]) if salud > 0]

    def acciones(self, lado: int) -> Sequence[Eleccion]:
        """Every choice that this side may make now. With none, it plays `Accion.ESPERAR`."""
        if self.fase is Fase.EQUIPO:
            return list(ALINEACIONES.values())
        activo, salud = self.activos[lado], self.salud[lado]
        cambios = [CAMBIOS[n] for n, queda in enumerate(salud) if queda and n != activo]
        if self.fase is Fase.RELEVO:
            return [] if salud[activo] else cambios
        gastados = self.marcas[lado][activo].gastados
        ataques = [
            ATAQUES[n]
            for n, movimiento in enumerate(self.instantanea.equipos[lado][activo].movimientos)
            if movimiento.usos is None or gastados[n] < movimiento.usos
        ]
        return [*ataques, *cambios, Accion.PASAR]
