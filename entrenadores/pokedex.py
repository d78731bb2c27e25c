"""Every species that a trainer has ever owned: those in the inventory, and those that left it.

So whatever takes a Pokémon away, or changes its species, calls `recordar` in the same transaction.
"""

from collections.abc import Iterable

from django.db.models import Count

from entrenadores import catalogo, sentencias
from entrenadores.models import EspecieTenida, Pokemon
from nucleo.mensajes.coleccion import EspecieDePokedex


def recordar(entrenador_id: int, especies: Iterable[str]) -> None:
    fichas = catalogo.vigente().especies
    for especie in especies:
        sentencias.recordar_especie(entrenador_id, fichas[especie].id)


def tuvo(entrenador_id: int, especie_id: int) -> bool:
    return any(
        modelo.objects.filter(entrenador_id=entrenador_id, especie_id=especie_id).exists()
        for modelo in (Pokemon, EspecieTenida)
    )


def de(entrenador_id: int) -> list[EspecieDePokedex]:
    propios = Pokemon.objects.filter(entrenador_id=entrenador_id)
    cuantas = dict(propios.values_list("especie_id").annotate(Count("id")))
    recordadas = EspecieTenida.objects.filter(entrenador_id=entrenador_id)
    tenidas = {*cuantas, *recordadas.values_list("especie_id", flat=True)}
    return [
        {
            "numero": especie.numero,
            "especie": especie.nombre,
            "tipos": list(especie.tipos),
            "rareza": especie.rareza,
            "copias": cuantas.get(especie.id, 0),
            "tenida": especie.id in tenidas,
        }
        for especie in catalogo.vigente().especies.values()
    ]
