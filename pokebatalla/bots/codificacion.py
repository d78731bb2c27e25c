"""A view as numbers, and numbers as actions, for learning. A trained policy depends on every place
here, so a change needs a new version in the environment's name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from batallas.motor.estado import Fase
from batallas.tactica.estado import ALINEACIONES, ETAPA_MAXIMA, PRESTADOS
from batallas.tactica.turno import MAXIMO_DE_TURNOS
from entrenadores.fichas import CONDICIONES, EFECTOS, ETAPAS, MAXIMO_DE_MOVIMIENTOS, TIPOS
from entrenadores.reglas import TAMANO_DE_EQUIPO

_Datos = Mapping[str, Any]
# The moves come first, by their place in the set.
PRIMER_CAMBIO = MAXIMO_DE_MOVIMIENTOS
PASAR = PRIMER_CAMBIO + TAMANO_DE_EQUIPO
ESPERAR = PASAR + 1
PRIMERA_ALINEACION = ESPERAR + 1
ACCIONES = PRIMERA_ALINEACION + len(ALINEACIONES)

_ESTADISTICA_ALTA = 400
_PODER_ALTO = 150
_POR_MOVIMIENTO = len(TIPOS) + len(EFECTOS) + len(CONDICIONES) + len(ETAPAS) + 4
_POR_POKEMON = (
    len(TIPOS) + len(CONDICIONES) + len(ETAPAS) + 7 + MAXIMO_DE_MOVIMIENTOS * _POR_MOVIMIENTO
)
_POR_OPCION = 3
RASGOS = (
    len(Fase)
    + 5
    + MAXIMO_DE_MOVIMIENTOS * _POR_OPCION
    + (2 * (1 + TAMANO_DE_EQUIPO) + PRESTADOS) * _POR_POKEMON
)


def lineas(vista: _Datos) -> dict[int, str | None]:
    """The line of each action that is allowed now. With nothing to decide, `ESPERAR` alone."""
    acciones = vista["acciones"]
    if not acciones:
        return {ESPERAR: None}
    if vista["fase"] == "equipo":
        return dict(enumerate(acciones, PRIMERA_ALINEACION))
    propio = vista["propio"]
    ataques = (f"ataque {movimiento['nombre']}" for movimiento in propio["activo"]["movimientos"])
    cambios = (f"cambiar #{pokemon['id']}" for pokemon in propio["equipo"])
    todas = [*enumerate(ataques), *enumerate(cambios, PRIMER_CAMBIO), (PASAR, "pasar")]
    return {numero: linea for numero, linea in todas if linea in acciones}


def rasgos(vista: _Datos) -> list[float]:
    """Each is scaled to about -1 to 1. What is hidden, or has no meaning in a variant, is 0."""
    propio, rival = vista["propio"], vista["rival"]
    numeros = [
        *(float(vista["fase"] == fase.value) for fase in Fase),
        vista.get("turnos_restantes", 0) / MAXIMO_DE_TURNOS,
        {"propio": 1, "rival": -1, None: 0}[vista["mas_veloz"]],
        rival["restantes"] / TAMANO_DE_EQUIPO,
        propio.get("protegio", 0),
        rival.get("protegio", 0),
    ]

    def opcion(datos: _Datos) -> list[float]:
        salud = rival["activo"]["salud_actual"] or 1
        return [
            datos["dano_minimo"] / salud,
            datos["dano_maximo"] / salud,
            datos["efectividad"] / 4,
        ]

    numeros += _cada(opcion, vista["opciones"], MAXIMO_DE_MOVIMIENTOS * _POR_OPCION)
    for lado in (propio, rival):
        numeros += _cada(_pokemon, [lado["activo"]] if lado["activo"] else [], _POR_POKEMON)
        numeros += _cada(_pokemon, lado.get("equipo", ()), TAMANO_DE_EQUIPO * _POR_POKEMON)
    return numeros + _cada(_pokemon, vista.get("prestados", ()), PRESTADOS * _POR_POKEMON)


def _pokemon(datos: _Datos) -> list[float]:
    etapas, movimientos = datos.get("etapas", {}), datos.get("movimientos", ())
    return [
        1.0,
        datos["salud_actual"] / datos["salud_maxima"],
        *(datos.get(cual, 0) / _ESTADISTICA_ALTA for cual in ("salud_maxima", *ETAPAS)),
        datos.get("dormido", 0) / 3,
        *(tipo in datos["tipos"] for tipo in TIPOS),
        *(condicion == datos.get("condicion") for condicion in CONDICIONES),
        *(etapas.get(cual, 0) / ETAPA_MAXIMA for cual in ETAPAS),
        *_cada(_movimiento, movimientos, MAXIMO_DE_MOVIMIENTOS * _POR_MOVIMIENTO),
    ]


def _movimiento(datos: _Datos) -> list[float]:
    efectos = dict.fromkeys((*EFECTOS, *CONDICIONES, *ETAPAS), 0.0)
    for efecto in datos.get("efectos", ()):
        efectos[efecto["clase"]] = probabilidad = efecto["probabilidad"] / 100
        if efecto["cual"]:
            efectos[efecto["cual"]] = efecto["cantidad"] / 2 or probabilidad
    return [
        datos["poder"] / _PODER_ALTO,
        datos.get("precision", 100) / 100,
        datos.get("prioridad", 0) / 4,
        datos["usos_restantes"] / datos["usos"] if datos.get("usos") else 1,
        *(tipo == datos["tipo"] for tipo in TIPOS),
        *efectos.values(),
    ]


def _cada(
    codificar: Callable[[_Datos], list[float]], lista: Sequence[_Datos], sitio: int
) -> list[float]:
    numeros = [numero for datos in lista for numero in codificar(datos)]
    return numeros + [0.0] * (sitio - len(numeros))
