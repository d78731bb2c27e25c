"""A Swiss round. Each aim counts for more than all those below it together:

1. Nobody meets twice.
2. The bye goes to the lowest of those who have had fewest.
3. Equal scores meet.
4. Among equal scores, the top half meets the bottom half.
"""

from collections import Counter
from itertools import combinations

from torneos.reglas.clasificacion import clasificar
from torneos.reglas.cuadro import Cuadro, Pareja
from torneos.reglas.emparejamiento import mas_barato


def emparejar(cuadro: Cuadro) -> list[Pareja]:
    """The leaders take the first table, and the bye the last."""
    activos = set(cuadro.activos)
    orden = [fila.jugador for fila in clasificar(cuadro) if fila.jugador in activos]
    cuantos = len(orden)
    puntos = [cuadro.puntos[id] for id in orden]
    iguales = Counter(puntos)
    vistos = [Counter(cuadro.rivales_de(id)) for id in orden]
    por_punto = cuantos**2
    por_puesto = por_punto * cuantos * (max(puntos, default=0) + 1) ** 2
    por_repetir = por_puesto * (cuantos + 1)

    def coste(uno: int, otro: int) -> int:
        diferencia = puntos[uno] - puntos[otro]
        ideal = 1 if diferencia else iguales[puntos[uno]] // 2
        repetir = por_repetir * vistos[uno].get(orden[otro], 0) ** 2
        return repetir + por_punto * diferencia**2 + abs(otro - uno - ideal)

    aristas = [(uno, otro, coste(uno, otro)) for uno, otro in combinations(range(cuantos), 2)]
    if cuantos % 2:  # The bye is one more player, whom only some may meet.
        descansos = [sum(c.otro is None for c in cuadro.cruces_de[id]) for id in orden]
        candidatos = [n for n, suyos in enumerate(descansos) if suyos == min(descansos)]
        aristas += [(n, cuantos, por_puesto * (cuantos - n)) for n in candidatos]
    pares = sorted(mas_barato(cuantos + 1, aristas), key=lambda par: par[1] == cuantos)
    return [
        Pareja(mesa, orden[uno], orden[otro] if otro < cuantos else None)
        for mesa, (uno, otro) in enumerate(pares)
    ]
