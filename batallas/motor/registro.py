"""The classic snapshot as it is stored, and the log of choices. See docs/architecture.md.

The log has two letters a turn, one for each side, as each `Jugada` spells itself. In its last pair,
`.` stands for a side that has not chosen yet.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from batallas.motor.estado import ATAQUES, Instantanea, Jugada
from entrenadores.fichas import FichaDeMovimiento, TablaDeTipos
from entrenadores.reglas import Ejemplar

FORMATO = 1
SIN_ELEGIR = "."
_movimiento = lru_cache(maxsize=1024)(FichaDeMovimiento)  # All battles share a few.


def fotografiar(
    uno: Sequence[Ejemplar], otro: Sequence[Ejemplar], tabla: TablaDeTipos
) -> Instantanea:
    return Instantanea((tuple(uno), tuple(otro)), recortar(tabla, (*uno, *otro)))


def recortar(tabla: TablaDeTipos, todos: Sequence[Ejemplar]) -> TablaDeTipos:
    """Keep only the cells of the chart that these Pokémon's moves and types can reach."""
    defienden = {tipo for pokemon in todos for tipo in pokemon.tipos}
    atacan = defienden | {m.tipo for pokemon in todos for m in pokemon.movimientos}
    return {
        ataca: {tipo: factor for tipo, factor in fila.items() if tipo in defienden}
        for ataca, fila in tabla.items()
        if ataca in atacan
    }


def escribir_instantanea(instantanea: Instantanea) -> str:
    equipos = [[_a_lista(pokemon) for pokemon in equipo] for equipo in instantanea.equipos]
    documento = {"formato": FORMATO, "equipos": equipos, "tabla": instantanea.tabla}
    if instantanea.niveles:
        documento.update(variante=instantanea.variante, niveles=instantanea.niveles)
    return orjson.dumps(documento).decode()


def leer_documento(documento: dict[str, Any]) -> Instantanea:
    uno, otro = (tuple(map(_de_lista, equipo)) for equipo in documento["equipos"])
    niveles = tuple(map(tuple, documento.get("niveles", ())))
    variante = documento.get("variante", "clasica")
    return Instantanea((uno, otro), documento["tabla"], FORMATO, variante, niveles)


def anotar(jugadas: str, turno: int, elecciones: tuple[Jugada | None, Jugada | None]) -> str:
    """The log with `turno`, its open turn, set to these choices."""
    uno, otro = elecciones
    par = (uno.letra if uno else SIN_ELEGIR) + (otro.letra if otro else SIN_ELEGIR)
    return jugadas[: 2 * (turno - 1)] + par


def turnos_resueltos(jugadas: str) -> int:
    return len(jugadas.replace(SIN_ELEGIR, "")) // 2


def ataco(jugadas: str, lado: int) -> bool:
    """Whether that side ever chose an attack."""
    return any(ataque.letra in jugadas[lado::2] for ataque in ATAQUES)


def _a_lista(p: Ejemplar) -> list[Any]:
    """By position: names would triple the size of every stored battle."""
    movimientos = [(m.nombre, m.tipo, m.poder) for m in p.movimientos]
    ficha = [p.id, p.especie, p.tipos, p.rareza, p.nivel, p.experiencia]
    estadisticas = [p.salud_maxima, p.ataque, p.defensa, p.velocidad]
    return [*ficha, *estadisticas, movimientos, p.evolucion_a, p.nivel_evolucion]


def _de_lista(campos: list[Any]) -> Ejemplar:
    campos[2] = tuple(campos[2])
    campos[10] = tuple(_movimiento(*movimiento) for movimiento in campos[10])
    return Ejemplar(*campos)
