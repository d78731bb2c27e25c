"""A configured maze, as the rules see it. Playing never changes one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

CAPACIDAD = 15


@dataclass(frozen=True)
class Objeto:
    nombre: str
    descripcion: str = ""


@dataclass(frozen=True)
class Ir:
    id: int
    destino: int


@dataclass(frozen=True)
class Agarrar:
    """Its `id` also names the unit that it gives, in the inventory or on any floor."""

    id: int
    objeto: Objeto


@dataclass(frozen=True)
class Usar:
    id: int
    objeto: Objeto
    habilita: "Ir | Agarrar | Usar"
    texto: str = ""


@dataclass(frozen=True)
class Salir:
    id: int


Accion = Ir | Agarrar | Usar | Salir


def cadena(accion: Accion) -> Iterator[Accion]:
    """An action and, in order, all that it goes on to enable."""
    yield accion
    while isinstance(accion, Usar):
        accion = accion.habilita
        yield accion


@dataclass(frozen=True)
class Habitacion:
    id: int
    nombre: str
    acciones: tuple[Accion, ...]
    descripcion: str = ""
    imagen: str = ""


@dataclass(frozen=True, eq=False)
class Plano:
    """Rooms are numbered from 1, in order. Action ids are unique in the whole maze."""

    habitaciones: tuple[Habitacion, ...]
    inicial: int
    final: int
    capacidad: int = CAPACIDAD

    def habitacion(self, id: int) -> Habitacion:
        return self.habitaciones[id - 1]

    @cached_property
    def acciones(self) -> dict[int, Accion]:
        return {accion.id: accion for _, accion in self._todas()}

    @cached_property
    def sitios(self) -> dict[int, int]:
        """The room that each action was written in."""
        return {accion.id: habitacion.id for habitacion, accion in self._todas()}

    @cached_property
    def unidades(self) -> dict[int, Agarrar]:
        return {id: accion for id, accion in self.acciones.items() if isinstance(accion, Agarrar)}

    def _todas(self) -> Iterator[tuple[Habitacion, Accion]]:
        for habitacion in self.habitaciones:
            for raiz in habitacion.acciones:
                for accion in cadena(raiz):
                    yield habitacion, accion
