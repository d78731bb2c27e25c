"""What comes out of a pack. Pure: the dice are passed in."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from entrenadores.fichas import Catalogo, FichaDeEspecie

MINIMO_POR_SOBRE = 3
MAXIMO_POR_SOBRE = 5


@dataclass(frozen=True)
class Receta:
    minimo: int
    maximo: int
    probabilidades: Mapping[str, float]


def sortear(
    receta: Receta, catalogo: Catalogo, azar: Random, *, distintos: bool = False
) -> list[FichaDeEspecie]:
    """Draw a rarity for each Pokémon, then a species of it. Empty only if the catalogue is."""
    sacadas: list[FichaDeEspecie] = []
    for _ in range(azar.randint(receta.minimo, receta.maximo)):
        bombos = {
            rareza: quedan
            for rareza, especies in catalogo.por_rareza.items()
            if receta.probabilidades[rareza] > 0
            and (quedan := [e for e in especies if not (distintos and e in sacadas)])
        }
        if bombos:
            pesos = [receta.probabilidades[rareza] for rareza in bombos]
            sacadas.append(azar.choice(azar.choices(list(bombos.values()), pesos)[0]))
        elif catalogo.especies:
            # The pack's rarities have run out of species. It was paid for, so it still opens.
            todas = list(catalogo.especies.values())
            nuevas = [e for e in todas if not (distintos and e in sacadas)]
            sacadas.append(azar.choice(nuevas or todas))
    return sacadas
