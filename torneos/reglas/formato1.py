"""The places of a tournament that finished before places were stored. Never change this.

Format 1 of `torneos.dat` and a migration need it. Players are named by seed.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class Cruce(NamedTuple):
    ronda: int
    uno: int
    otro: int | None
    ganador: int | None
    motivo: str


def lugares(
    sistema: str, plazas: Mapping[int, str], cruces: Sequence[Cruce]
) -> dict[int, tuple[int, int, bool]]:
    """Each player's place, their tie-break, and whether they stood on the podium."""
    suyos: dict[int, list[tuple[int | None, Cruce]]] = {id: [] for id in plazas}
    for cruce in cruces:
        suyos[cruce.uno].append((cruce.otro, cruce))
        if cruce.otro:
            suyos[cruce.otro].append((cruce.uno, cruce))
    puntos = {id: sum(c.ganador == id for _, c in suyos[id]) for id in plazas}
    desempates = {id: sum(puntos[rival] for rival, _ in suyos[id] if rival) for id in plazas}

    def eliminado(id: int) -> bool:
        if sistema != "eliminatoria" or not cruces:
            return False
        if not suyos[id] or (ultimo := suyos[id][-1][1]).ronda < cruces[-1].ronda:
            return True
        return ultimo.motivo != "interrumpido" and ultimo.ganador != id

    def merito(id: int) -> tuple[bool, int, bool, int]:
        return plazas[id] == "expulsado", -puntos[id], eliminado(id), -desempates[id]

    def saldo(id: int, entre: set[int]) -> int:
        directos = (c for rival, c in suyos[id] if rival in entre and c.ganador)
        return sum(1 if cruce.ganador == id else -1 for cruce in directos)

    orden: list[int] = []
    for _, iguales in groupby(sorted(plazas, key=merito), key=merito):
        entre = set(iguales)
        orden += [id for _, id in sorted((-saldo(id, entre), id) for id in entre)]
    hay_podio = any(puntos.values())
    return {
        id: (puesto, desempates[id], hay_podio and puesto <= 3 and plazas[id] != "expulsado")
        for puesto, id in enumerate(orden, 1)
    }
