"""A tactical snapshot as it is stored. See docs/variants.md."""

from functools import lru_cache
from typing import Any

import orjson

from batallas.motor.estado import Instantanea
from entrenadores.fichas import Efecto, FichaDeMovimiento
from entrenadores.reglas import Ejemplar

FORMATO = 2


def escribir_instantanea(instantanea: Instantanea) -> str:
    documento = {
        "formato": FORMATO,
        "variante": instantanea.variante,
        "equipos": [[_a_lista(pokemon) for pokemon in equipo] for equipo in instantanea.equipos],
        "prestados": [_a_lista(pokemon) for pokemon in instantanea.prestados],
        "niveles": instantanea.niveles,
        "tabla": instantanea.tabla,
    }
    return orjson.dumps(documento).decode()


def leer_documento(documento: dict[str, Any]) -> Instantanea:
    uno, otro = (tuple(map(_de_lista, equipo)) for equipo in documento["equipos"])
    niveles = tuple(map(tuple, documento["niveles"]))
    prestados = tuple(map(_de_lista, documento["prestados"]))
    return Instantanea(
        (uno, otro), documento["tabla"], FORMATO, documento["variante"], niveles, prestados
    )


def _a_lista(p: Ejemplar) -> list[Any]:
    movimientos = [
        [m.nombre, m.tipo, m.poder, m.precision, m.prioridad, m.usos]
        + [(e.clase, e.cual, e.cantidad, e.probabilidad) for e in m.efectos]
        for m in p.movimientos
    ]
    ficha = [p.id, p.especie, p.tipos, p.rareza, p.nivel, p.experiencia]
    estadisticas = [p.salud_maxima, p.ataque, p.defensa, p.velocidad]
    return [*ficha, *estadisticas, movimientos, p.evolucion_a, p.nivel_evolucion]


def _de_lista(campos: list[Any]) -> Ejemplar:
    campos[2] = tuple(campos[2])
    campos[10] = tuple(_movimiento(*m[:6], *map(tuple, m[6:])) for m in campos[10])
    return Ejemplar(*campos)


@lru_cache(maxsize=1024)  # All battles share a few.
def _movimiento(
    nombre: str, tipo: str, poder: int, precision: int, prioridad: int, usos: int, *efectos: Any
) -> FichaDeMovimiento:
    suyos = tuple(Efecto(*efecto) for efecto in efectos)
    return FichaDeMovimiento(nombre, tipo, poder, precision, prioridad, suyos, usos)
