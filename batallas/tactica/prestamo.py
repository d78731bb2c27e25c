"""Dealing the six that `espejo` lends to both players."""

from random import Random

from batallas.tactica.estado import PRESTADOS
from entrenadores.fichas import Catalogo, FichaDeEspecie
from nucleo.errores import ErrorDeJuego

# The six come from this many neighbours in strength, so that no pick is obvious.
VECINAS = 24


def repartir(catalogo: Catalogo, azar: Random) -> list[FichaDeEspecie]:
    """Six species of like strength. They repeat only if the catalogue has fewer."""
    especies = [e for e in catalogo.especies.values() if e.movimientos_tacticos or e.movimientos]
    especies.sort(key=lambda especie: (_fuerza(especie), especie.nombre))
    if not especies:
        raise ErrorDeJuego(
            "pocos_pokemon", "El catálogo no tiene Pokémon que prestar. Avisa a un administrador."
        )
    if len(especies) < PRESTADOS:
        return azar.choices(especies, k=PRESTADOS)
    # Around a species drawn at random, so that the strongest and the weakest come up as often.
    desde = azar.randrange(len(especies)) - VECINAS // 2
    desde = max(0, min(desde, len(especies) - VECINAS))
    return azar.sample(especies[desde : desde + VECINAS], PRESTADOS)


def _fuerza(especie: FichaDeEspecie) -> int:
    return especie.salud_base + especie.ataque_base + especie.defensa_base + especie.velocidad_base
