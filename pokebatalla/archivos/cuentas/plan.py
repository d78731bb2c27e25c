"""A trainer's record once it is checked, ready to be written."""

from dataclasses import dataclass, field
from typing import Any

from entrenadores.models.cuentas import identidad_nueva
from nucleo.nombres import como_se_escribio
from pokebatalla.archivos.cuentas.esquemas import EntrenadorEscrito, PuntuacionEscrita


@dataclass(slots=True, eq=False)
class Pieza:
    """A Pokémon, a pack, or the gap that a Pokémon left in a team."""

    pedido: int | str | None  # Its id in the file.
    nombre: str  # Its species or type.
    valores: tuple[Any, ...] = ()  # The rest of its row.
    id: int = 0


@dataclass
class Cuenta:
    escrita: EntrenadorEscrito
    donde: str
    # For a trainer who exists: their record in the database, with their `id` and `revision`.
    actual: dict[str, Any] | None
    cifrada: str = ""  # Empty if the password stays as it is.
    pokemon: list[Pieza] = field(default_factory=list)
    huecos: list[Pieza] = field(default_factory=list)
    sobres: list[Pieza] = field(default_factory=list)
    equipos: dict[str, list[Pieza]] = field(default_factory=dict)
    cargado: tuple[str, list[Pieza]] = ("", [])
    pokedex: set[str] = field(default_factory=set)  # Species of which it has lost a copy.
    logros: dict[tuple[str, str], Any] = field(default_factory=dict)
    id: int = 0
    identidad: str = field(default_factory=identidad_nueva)
    reemplaza: bool = False  # It is not the account that it lands on, which keeps only its id.
    rotulos_de_equipos: dict[str, str] = field(default_factory=dict)
    variantes: dict[str, PuntuacionEscrita] = field(default_factory=dict)

    @property
    def rotulo(self) -> str:
        return como_se_escribio(self.escrita.rotulo, self.escrita.usuario)

    @property
    def continua(self) -> bool:
        """Whether the record changes an account, rather than being the whole of a new one."""
        return self.actual is not None and not self.reemplaza
