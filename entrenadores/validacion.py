"""What makes a catalogue valid. The admin and the importer both ask here. Pure.

Each function returns the problems that it finds, as sentences for whoever made the edit.
"""

import re
from collections.abc import Mapping, Sequence

from entrenadores.fichas import MAXIMO_DE_MOVIMIENTOS
from nucleo.nombres import citar, identificador

MAXIMO_DE_NOMBRE = 40
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*")


def problemas_de_nombre(nombre: str) -> list[str]:
    """For a species, a move or a pack type. It starts with a letter, so it never reads as an id."""
    if len(nombre) > MAXIMO_DE_NOMBRE:
        return [f"El nombre {citar(nombre)} pasa de {MAXIMO_DE_NOMBRE} caracteres. Acórtalo."]
    if _SNAKE_CASE.fullmatch(nombre):
        return []
    arreglado = identificador(nombre)
    ejemplo = arreglado if _SNAKE_CASE.fullmatch(arreglado) else "pistola_agua"
    return [
        f"El nombre {citar(nombre)} no vale. Empieza por una letra y usa solo minúsculas sin "
        f"tilde, cifras y guiones bajos, como {ejemplo}."
    ]


def problemas_de_tipos(tipos: Sequence[str]) -> list[str]:
    if not 1 <= len(tipos) <= 2:
        return [f"Una especie tiene 1 o 2 tipos, no {len(tipos)}."]
    if len(set(tipos)) < len(tipos):
        return [f"Los dos tipos son {tipos[0]}. Cambia el segundo o quítalo."]
    return []


def problemas_de_movimientos(nombres: Sequence[str]) -> list[str]:
    repetidos = dict.fromkeys(nombre for nombre in nombres if nombres.count(nombre) > 1)
    problemas = [f"El movimiento {nombre} está repetido. Déjalo una vez." for nombre in repetidos]
    if not 1 <= len(nombres) <= MAXIMO_DE_MOVIMIENTOS:
        problemas.append(
            f"Una especie tiene de 1 a {MAXIMO_DE_MOVIMIENTOS} movimientos, no {len(nombres)}."
        )
    return problemas


def problemas_de_evolucion(
    especie: str, destino: str | None, nivel: int | None, evoluciones: Mapping[str, str | None]
) -> list[str]:
    """`evoluciones` gives what each of the other species evolves into."""
    if destino is None:
        if nivel is None:
            return []
        return ["Tiene nivel de evolución, pero no a qué evoluciona. Pon los dos datos o ninguno."]
    problemas = []
    if nivel is None:
        problemas.append(f"Evoluciona a {destino}, pero falta a qué nivel. Pon los dos o ninguno.")
    cadena = dict.fromkeys([especie])
    siguiente: str | None = destino
    while siguiente is not None and siguiente not in cadena:
        cadena[siguiente] = None
        siguiente = evoluciones.get(siguiente)
    if siguiente == especie:
        vuelta = " → ".join([*cadena, especie])
        problemas.append(f"Las evoluciones forman un ciclo: {vuelta}. Quita una de ellas.")
    return problemas
