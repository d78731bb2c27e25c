"""A Swiss round. Each aim counts for more than all those below it together:

1. Nobody meets twice.
2. If two alone have won every round, they meet.
3. The bye goes to the lowest of those who have had fewest free points.
4. Equal scores meet.
5. Among equal scores, the top half meets the bottom half.
"""

from collections import Counter
from itertools import combinations

from torneos.reglas.clasificacion import Fila, clasificar
from torneos.reglas.cuadro import Cuadro, Pareja
from torneos.reglas.emparejamiento import mas_barato


def emparejar(cuadro: Cuadro) -> list[Pareja]:
    """The leaders take the first table, and the bye the last."""
    activos = set(cuadro.activos)
    filas = [fila for fila in clasificar(cuadro) if fila.jugador in activos]
    orden = [fila.jugador for fila in filas]
    cuantos = len(orden)
    puntos = [cuadro.puntos[id] for id in orden]
    iguales = Counter(puntos)
    vistos = [Counter(cuadro.rivales_de(id)) for id in orden]
    por_punto = cuantos**2
    por_puesto = por_punto * cuantos * (max(puntos, default=0) + 1) ** 2
    por_regalo = por_puesto * (cuantos + 1)
    por_separar = por_regalo * (cuadro.ronda + 1)
    por_repetir = por_separar * 3
    invictos = (0, 1) if cuadro.ronda and iguales[cuadro.ronda] == 2 else ()

    def separa(uno: int, otro: int) -> int:
        return por_separar * ((uno in invictos) != (otro in invictos))

    def coste(uno: int, otro: int) -> int:
        diferencia = puntos[uno] - puntos[otro]
        ideal = 1 if diferencia else iguales[puntos[uno]] // 2
        repetir = por_repetir * vistos[uno].get(orden[otro], 0) ** 2
        return repetir + separa(uno, otro) + por_punto * diferencia**2 + abs(otro - uno - ideal)

    aristas = [(uno, otro, coste(uno, otro)) for uno, otro in combinations(range(cuantos), 2)]
    if cuantos % 2:  # The bye is one more player.
        for altura, n in enumerate(_desde_abajo(cuadro, filas)):
            regalos = sum(c.gratis and c.ganador == orden[n] for c in cuadro.cruces_de[orden[n]])
            descansar = separa(n, cuantos) + por_regalo * regalos + por_puesto * altura
            aristas.append((n, cuantos, descansar))
    pares = sorted(mas_barato(cuantos + 1, aristas), key=lambda par: par[1] == cuantos)
    return [
        Pareja(mesa, orden[uno], orden[otro] if otro < cuantos else None)
        for mesa, (uno, otro) in enumerate(pares)
    ]


def _desde_abajo(cuadro: Cuadro, filas: list[Fila]) -> list[int]:
    """Indexes of `filas`. Of two who are level, the lower is whoever beat weaker rivals."""

    def altura(n: int) -> tuple[int, int, int, int]:
        id = filas[n].jugador
        vencidos = (c.rival_de(id) for c in cuadro.cruces_de[id] if c.ganador == id)
        merito = sum(cuadro.puntos[rival] for rival in vencidos if rival)
        return filas[n].puntos, filas[n].desempate, merito, -n

    return sorted(range(len(filas)), key=altura)
