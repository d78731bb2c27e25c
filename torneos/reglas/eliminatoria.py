"""A knockout bracket, in which the top two seeds can only meet in the final."""

from collections import defaultdict

from torneos.reglas.cuadro import Cuadro, Pareja, rondas_para


def siembras(rondas: int) -> list[int]:
    """The seeds down the first round: 1, 4, 2, 3 for two rounds."""
    orden = [1]
    for _ in range(rondas):
        suma = 2 * len(orden) + 1
        orden = [siembra for alta in orden for siembra in (alta, suma - alta)]
    return orden


def emparejar(cuadro: Cuadro) -> list[Pareja]:
    """The higher seed is `uno`. Whoever has nobody to meet has a bye."""
    mesas = defaultdict(list)
    for hueco, jugador in siguen(cuadro).items():
        mesas[hueco // 2].append(jugador)
    parejas = []
    for mesa, suyos in sorted(mesas.items()):
        uno, *resto = sorted(suyos, key=lambda id: cuadro.jugadores[id].siembra)
        parejas.append(Pareja(mesa, uno, resto[0] if resto else None))
    return parejas


def siguen(cuadro: Cuadro) -> dict[int, int]:
    """Who goes into the next round, by their line in the bracket. Whoever left loses there."""
    if cuadro.cruces:
        return {c.mesa: c.ganador for c in cuadro.ultima_ronda if c.ganador}
    orden = sorted(cuadro.activos, key=lambda id: cuadro.jugadores[id].siembra)
    lineas = enumerate(siembras(rondas_para(len(orden))))
    return {linea: orden[siembra - 1] for linea, siembra in lineas if siembra <= len(orden)}
