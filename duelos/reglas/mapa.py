"""A stage's map: rows of characters, one per tile. A place is (column, row), from 0."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

Lugar = tuple[int, int]

SALIDA = "@"
ZONA = "Z"
TRANSITABLES = {
    ".": "suelo",
    ",": "camino",
    "=": "muelle, puente, vía o paso de cebra",
    "*": "adorno",
    SALIDA: "salida del jugador",
    ZONA: "zona de duelo",
}
SOLIDAS = {
    "#": "muro",
    "~": "agua",
    "T": "árbol",
    "o": "trasto",
    "f": "farol",
    "A": "edificio",
    "B": "otro edificio",
    "C": "monumento",
    "V": "vehículo",
    "x": "resto de un edificio o vehículo",
}
LADO_MAXIMO = 64


class Mapa:
    """Building one checks it, and a `ValueError` says what is wrong in words for its author."""

    def __init__(self, filas: Sequence[str]) -> None:
        if not filas or len(filas) > LADO_MAXIMO or len(filas[0]) > LADO_MAXIMO:
            raise ValueError(f"El mapa debe tener de 1 a {LADO_MAXIMO} filas y columnas.")
        self._casillas: dict[Lugar, str] = {}
        for y, fila in enumerate(filas):
            if len(fila) != len(filas[0]):
                raise ValueError(
                    f"La fila {y} del mapa mide {len(fila)} y la fila 0 mide {len(filas[0])}: "
                    "todas deben medir lo mismo."
                )
            for x, letra in enumerate(fila):
                if letra not in TRANSITABLES and letra not in SOLIDAS:
                    raise ValueError(
                        f"El mapa tiene un signo desconocido, {letra!r}, en {x},{y}. "
                        f"Valen: {' '.join(TRANSITABLES | SOLIDAS)}"
                    )
                self._casillas[x, y] = letra
        salidas = self.lugares(SALIDA)
        if len(salidas) != 1:
            raise ValueError(f"El mapa necesita una salida ({SALIDA}), y solo una.")
        self.salida = salidas[0]

    def lugares(self, letra: str) -> list[Lugar]:
        return [lugar for lugar, suya in self._casillas.items() if suya == letra]

    def transitable(self, lugar: Lugar) -> bool:
        return self._casillas.get(lugar) in TRANSITABLES

    def alcanzables(self, ocupados: frozenset[Lugar] = frozenset()) -> set[Lugar]:
        """Where the player can walk to, or bump into: nobody walks through `ocupados`."""
        pendientes = [self.salida]
        vistos = set(pendientes)
        while pendientes:
            x, y = pendientes.pop()
            for vecino in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if vecino not in vistos and self.transitable(vecino):
                    vistos.add(vecino)
                    if vecino not in ocupados:
                        pendientes.append(vecino)
        return vistos


def recorrido(ruta: Sequence[Lugar]) -> Iterator[Lugar]:
    """Every tile of a patrol's route, whose legs are straight."""
    yield from ruta[:1]
    for (x, y), (x2, y2) in pairwise(ruta):
        if x != x2 and y != y2:
            raise ValueError(
                f"El tramo de {x},{y} a {x2},{y2} va en diagonal: añade una esquina a la ruta."
            )
        while (x, y) != (x2, y2):
            x, y = x + (x2 > x) - (x2 < x), y + (y2 > y) - (y2 < y)
            yield x, y


def leer_ruta(texto: str) -> list[Lugar]:
    """The places in `"3,4 9,4"`."""
    pares = re.sub(r"\s*,\s*", ",", texto).split()
    if not all(re.fullmatch(r"[0-9]{1,2},[0-9]{1,2}", par) for par in pares):
        raise ValueError("escribe cada lugar como columna,fila y sepáralos con espacios: 3,4 9,4")
    return [(int(x), int(y)) for x, y in (par.split(",") for par in pares)]
