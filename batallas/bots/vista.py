"""What a bot may know under the classic rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from batallas.tactica.lectura import ejemplar_de
from entrenadores.fichas import Catalogo, FichaDeMovimiento
from entrenadores.reglas import Ejemplar

PODER_SUPUESTO = 70


class Visto(NamedTuple):
    """The public side of the rival's active Pokémon."""

    especie: str
    nivel: int
    tipos: tuple[str, ...]
    salud_actual: int
    salud_maxima: int


@dataclass(frozen=True, slots=True)
class Vista:
    equipo: tuple[Ejemplar, ...]
    salud: tuple[int, ...]
    activo: int
    rival: Visto
    ocultos: int  # How many stand on the rival's bench.

    @property
    def propio(self) -> Ejemplar:
        return self.equipo[self.activo]


def de_un_cliente(vista: Mapping[str, Any]) -> Vista:
    propio, rival = vista["propio"], vista["rival"]["activo"]
    equipo = tuple(map(ejemplar_de, propio["equipo"]))
    salud = tuple(pokemon["salud_actual"] for pokemon in propio["equipo"])
    activo = propio["equipo"].index(propio["activo"])
    return Vista(
        equipo=equipo,
        salud=salud,
        activo=activo,
        rival=Visto(*(rival[campo] for campo in Visto._fields))._replace(tipos=(*rival["tipos"],)),
        ocultos=vista["rival"]["restantes"] - 1,
    )


def suponer(visto: Visto, catalogo: Catalogo, patron: Ejemplar) -> Ejemplar:
    """A rival's Pokémon, with the statistics and moves that the catalogue gives its species.

    A species that was renamed or deleted in mid-battle is taken to be as strong as `patron`,
    with one move of each of its types.
    """
    especie = catalogo.especies.get(visto.especie)
    if especie and especie.movimientos:
        supuesto = Ejemplar.de(especie, visto.nivel)
    else:
        movimientos = tuple(FichaDeMovimiento(tipo, tipo, PODER_SUPUESTO) for tipo in visto.tipos)
        supuesto = replace(patron, nivel=visto.nivel, movimientos=movimientos)
    return replace(supuesto, tipos=visto.tipos, salud_maxima=visto.salud_maxima)
