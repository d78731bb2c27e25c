"""What makes a catalogue valid. The admin and the importer both ask here. Pure.

Each function returns the problems that it finds, as sentences for whoever made the edit.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from entrenadores.fichas import MAXIMO_DE_MOVIMIENTOS, Efecto
from nucleo.nombres import citar, enumerar, identificador

MAXIMO_DE_NOMBRE = 40
_MAXIMO_NOMBRADAS = 5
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


def problemas_de_los_dos_juegos(
    clasicos: Sequence[str], tacticos: Sequence[str], de_apoyo: Collection[str]
) -> list[str]:
    """A species' two sets of moves. The second may be empty."""
    problemas = problemas_de_movimientos(clasicos)
    problemas += [
        f"{nombre} es de apoyo, y en las reglas clásicas solo hay ataques. "
        "Ponlo entre los movimientos tácticos."
        for nombre in clasicos
        if nombre in de_apoyo
    ]
    if tacticos:
        problemas += [f"Movimientos tácticos: {p}" for p in problemas_de_movimientos(tacticos)]
        if all(nombre in de_apoyo for nombre in tacticos):
            problemas.append("Sus movimientos tácticos son todos de apoyo. Dale algún ataque.")
    return problemas


def problemas_de_efectos(poder: int, efectos: Sequence[Efecto]) -> list[str]:
    clases = [efecto.clase for efecto in efectos]
    if "proteger" in clases and (poder or len(clases) > 1):
        return ["proteger va solo, en un movimiento de apoyo. Quita el poder y los otros efectos."]
    if poder:
        return []
    if not clases:
        return ["Sin poder ni efectos no hace nada. Dale un poder de 1 o más, o algún efecto."]
    return [
        f"{clase} es una parte del daño, y este movimiento no hace daño. Dale poder, o quítalo."
        for clase in clases
        if clase in ("drenar", "retroceso")
    ]


def problemas_al_cambiar_el_poder(antes: int, ahora: int, lo_saben: Sequence[str]) -> list[str]:
    """An attack that became a support move could leave a species with no way to win."""
    if not antes or ahora or not lo_saben:
        return []
    return [
        f"Es un ataque de {resumir(lo_saben)}, y con poder 0 sería de apoyo. "
        "Deja un poder de 1 o más, o crea otro movimiento."
    ]


def resumir(nombres: Sequence[str]) -> str:
    sobran = len(nombres) - _MAXIMO_NOMBRADAS
    return enumerar([*nombres[:_MAXIMO_NOMBRADAS], f"{sobran} más"] if sobran > 0 else nombres)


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
