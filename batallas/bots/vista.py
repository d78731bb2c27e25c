"""What a bot may know under the classic rules. No other module here reads the battle's state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Estado
from batallas.tactica.lectura import ejemplar_de
from entrenadores.fichas import Catalogo, FichaDeMovimiento
from entrenadores.reglas import Ejemplar

PODER_SUPUESTO = 70


class Visto(NamedTuple):
    """The public side of a rival's Pokémon that has taken the field."""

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
    acciones: tuple[Accion, ...]
    rival: Visto
    retirados: tuple[Visto, ...]  # Seen, still standing, and now on the bench.
    ocultos: int  # How many have not taken the field.

    @property
    def propio(self) -> Ejemplar:
        return self.equipo[self.activo]


def observar(estado: Estado, lado: int) -> Vista:
    otro = 1 - lado
    vistos = {puesto: _visto(estado, otro, puesto) for puesto in estado.salieron[otro]}
    rival = vistos.pop(estado.activos[otro])
    # Sorted, because their places in the team are not public.
    retirados = tuple(sorted(visto for visto in vistos.values() if visto.salud_actual > 0))
    return Vista(
        equipo=estado.instantanea.equipos[lado],
        salud=estado.salud[lado],
        activo=estado.activos[lado],
        acciones=tuple(estado.acciones(lado)),
        rival=rival,
        retirados=retirados,
        ocultos=len(estado.en_pie(otro)) - 1 - len(retirados),
    )


def de_un_cliente(vista: Mapping[str, Any]) -> Vista:
    """From a client's view, which does not recall the rivals that came and went."""
    propio, rival = vista["propio"], vista["rival"]["activo"]
    equipo = tuple(map(ejemplar_de, propio["equipo"]))
    salud = tuple(pokemon["salud_actual"] for pokemon in propio["equipo"])
    activo = propio["equipo"].index(propio["activo"])
    cambios = [CAMBIOS[n] for n, queda in enumerate(salud) if queda and n != activo]
    return Vista(
        equipo=equipo,
        salud=salud,
        activo=activo,
        acciones=(*ATAQUES[: len(equipo[activo].movimientos)], *cambios, Accion.PASAR),
        rival=Visto(*(rival[campo] for campo in Visto._fields))._replace(tipos=(*rival["tipos"],)),
        retirados=(),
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


def _visto(estado: Estado, lado: int, puesto: int) -> Visto:
    pokemon = estado.instantanea.equipos[lado][puesto]
    salud = estado.salud[lado][puesto]
    return Visto(pokemon.especie, pokemon.nivel, pokemon.tipos, salud, pokemon.salud_maxima)
