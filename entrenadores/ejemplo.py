"""The two teams of the specification's example, section 11.1."""

from collections.abc import Iterable

from nucleo.nombres import identificador

# By trainer: the team's name, and its species as they are typed there.
EQUIPOS = {
    "ana": ("rapido", "charmander,pikachu,pidgey"),
    "luis": ("tanque", "squirtle,bulbasaur,geodude"),
}
AVISO = (
    "Los sobres salen al azar. Para seguir el ejemplo del enunciado tal cual, prepara antes el "
    "servidor con: scripts/jugar ejemplo"
)


def es_un_equipo(escritos: Iterable[str]) -> bool:
    return ",".join(map(identificador, escritos)) in (lista for _, lista in EQUIPOS.values())
