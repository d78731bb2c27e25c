"""Continuous pairing: whoever is free meets someone near in points."""

from collections.abc import Collection
from datetime import datetime, timedelta

from torneos.reglas.cuadro import Cuadro, Pareja
from torneos.reglas.emparejamiento import mas_barato

# Two who finish together are nearly always the only two free. With no wait at all they would
# play each other to the end.
SEGUNDOS_ANTES_DE_REPETIR = 45
# How far down the standings a rival is looked for. It keeps the matching to milliseconds.
_VECINOS = 12


def emparejar(cuadro: Cuadro, libres: Collection[int], ahora: datetime) -> list[Pareja]:
    """If one is left over, it is whoever has waited least.

    While others play, two who have just met wait for another rival, and never meet a third time.
    """
    puntos = cuadro.puntos
    orden = sorted(libres, key=lambda id: (-puntos[id], cuadro.jugadores[id].siembra))
    ultimos = {id: suyos[-1] for id in orden if (suyos := cuadro.cruces_de[id])}
    rivales = {id: cruce.rival_de(id) for id, cruce in ultimos.items()}

    def repiten(uno: int, otro: int) -> bool:
        return rivales.get(uno) == otro or rivales.get(otro) == uno

    def pueden(uno: int, otro: int) -> bool:
        if not (repiten(uno, otro) and (cuadro.abiertos or len(orden) >= 4)):
            return True
        for id, rival in ((uno, otro), (otro, uno)):
            if [cruce.rival_de(id) for cruce in cuadro.cruces_de[id][-2:]] == [rival, rival]:
                return False
        desde = max(ultimos[uno].desde, ultimos[otro].desde)
        return ahora >= desde + timedelta(seconds=SEGUNDOS_ANTES_DE_REPETIR)

    cola = sorted(orden, key=lambda id: ultimos[id].desde.timestamp() if id in ultimos else 0)
    turnos = {id: turno for turno, id in enumerate(cola)}
    por_turno = len(orden) * (max(puntos.values(), default=0) + 1) ** 2
    por_repetir = por_turno * len(orden) ** 2

    def coste(uno: int, otro: int) -> int:
        espera = por_turno * (turnos[uno] + turnos[otro])
        return por_repetir * repiten(uno, otro) + espera + (puntos[uno] - puntos[otro]) ** 2

    aristas = [
        (n, m, coste(uno, otro))
        for n, uno in enumerate(orden)
        for m, otro in enumerate(orden[n + 1 : n + 1 + _VECINOS], n + 1)
        if pueden(uno, otro)
    ]
    pares = enumerate(mas_barato(len(orden), aristas), len(cuadro.cruces))
    return [Pareja(mesa, orden[n], orden[m]) for mesa, (n, m) in pares]
