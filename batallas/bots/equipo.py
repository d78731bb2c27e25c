"""A team for a fair fight against the player's."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from entrenadores.fichas import Catalogo, FichaDeEspecie
from entrenadores.reglas import NIVEL_MAXIMO, Ejemplar

# Enough for variety, and few enough that all of them are close in strength.
CANDIDATAS = 12
# A level adds 9 points of statistics, and nearly as much again through the damage formula.
FUERZA_POR_NIVEL = 16


def armar_equipo(catalogo: Catalogo, rival: Sequence[Ejemplar], azar: Random) -> list[Ejemplar]:
    """For each of the player's Pokémon, one of a like strength at the same level.

    Where the catalogue has nothing as strong or as weak, levels make up the difference.
    """
    equipo: list[Ejemplar] = []
    for modelo in rival:
        candidatas = parecidas(catalogo, modelo, CANDIDATAS)
        if not candidatas:
            equipo.append(replace(modelo, id=0, experiencia=0))
            continue
        elegidas = {pokemon.especie for pokemon in equipo}
        especie = azar.choice([e for e in candidatas if e.nombre not in elegidas] or candidatas)
        falta = modelo.fuerza - Ejemplar.de(especie, modelo.nivel).fuerza
        nivel = modelo.nivel + int(falta / FUERZA_POR_NIVEL)
        equipo.append(Ejemplar.de(especie, max(1, min(NIVEL_MAXIMO, nivel))))
    return equipo


def parecidas(catalogo: Catalogo, modelo: Ejemplar, cuantas: int) -> list[FichaDeEspecie]:
    """The species that can fight and come closest to `modelo` in strength, at its level."""
    especies = [especie for especie in catalogo.especies.values() if especie.movimientos]
    if not especies:
        return []
    # Every species grows alike, so any one of them tells what the level adds.
    crecimiento = Ejemplar.de(especies[0], modelo.nivel).fuerza - _fuerza_base(especies[0])
    buscada = modelo.fuerza - crecimiento
    return sorted(especies, key=lambda especie: abs(_fuerza_base(especie) - buscada))[:cuantas]


def _fuerza_base(especie: FichaDeEspecie) -> int:
    return especie.salud_base + especie.ataque_base + especie.defensa_base + especie.velocidad_base
