"""From a player's view back to a state, so that a bot can imagine turns with the real rules."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from batallas.motor.estado import Fase, Instantanea
from batallas.tactica.estado import Estado, Marcas
from batallas.tactica.registro import FORMATO
from batallas.tactica.turno import MAXIMO_DE_TURNOS
from entrenadores.fichas import ETAPAS, MAXIMO_DE_MOVIMIENTOS, FichaDeMovimiento
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar

_Datos = Mapping[str, Any]
_CAMPOS = [campo.name for campo in fields(Ejemplar)]


def estado_de(vista: _Datos, ocultos: Sequence[int] = ()) -> Estado:
    """The battle that a tactical view shows, with the viewer on side 0.

    `ocultos` is a guess at the ids of the rival's picks that have not entered. Whatever it leaves
    short is filled with the first of `prestados` that have not been seen.
    """
    prestados = {pokemon["id"]: pokemon for pokemon in vista.get("prestados", ())}
    propio, rival = vista["propio"], vista["rival"]
    suyos = list(rival["equipo"])
    if suyos and prestados:
        vistos = {pokemon["id"] for pokemon in suyos}
        supuestos = [id for id in dict.fromkeys([*ocultos, *prestados]) if id not in vistos]
        suyos += [prestados[id] for id in supuestos[: TAMANO_DE_EQUIPO - len(suyos)]]
    mios = propio["equipo"]
    instantanea = Instantanea(
        (tuple(map(ejemplar_de, mios)), tuple(map(ejemplar_de, suyos))),
        vista["tabla"],
        FORMATO,
        vista["variante"],
        prestados=tuple(map(ejemplar_de, prestados.values())),
    )
    if not mios:
        return Estado.inicial(instantanea, vista["turno"])
    activos = propio["puesto"], rival["puesto"]
    return Estado(
        instantanea,
        vista["turno"],
        Fase(vista["fase"]),
        salud=(tuple(p["salud_actual"] for p in mios), tuple(p["salud_actual"] for p in suyos)),
        marcas=(tuple(map(_marcas, mios)), tuple(map(_marcas, suyos))),
        activos=activos,
        etapas=(_etapas(propio["activo"]), _etapas(rival["activo"])),
        protegieron=(propio["protegio"], rival["protegio"]),
        salieron=(frozenset({activos[0]}), frozenset({activos[1]})),
        jugados=MAXIMO_DE_TURNOS - vista["turnos_restantes"],
    )


def ejemplar_de(pokemon: _Datos) -> Ejemplar:
    campos = {campo: pokemon[campo] for campo in _CAMPOS}
    campos["tipos"] = tuple(pokemon["tipos"])
    campos["movimientos"] = tuple(map(FichaDeMovimiento.de_datos, pokemon["movimientos"]))
    return Ejemplar(**campos)


def _marcas(pokemon: _Datos) -> Marcas:
    gastados = [(m["usos"] or 0) - (m["usos_restantes"] or 0) for m in pokemon["movimientos"]]
    gastados += [0] * (MAXIMO_DE_MOVIMIENTOS - len(gastados))
    return Marcas(pokemon["condicion"], pokemon["dormido"], tuple(gastados))


def _etapas(pokemon: _Datos) -> tuple[int, ...]:
    return tuple(pokemon["etapas"][cual] for cual in ETAPAS)
