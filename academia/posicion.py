"""A position outside any battle: storing it, reading a choice in it, and showing it. Pure."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import orjson

from batallas import reglamentos
from batallas.combate import ORDENES
from batallas.motor.estado import Fase, Jugada, Posicion
from batallas.presentacion import PresentadorBase
from batallas.tactica.estado import Marcas
from batallas.tactica.sucesos import Suceso
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import VistaConSucesos
from nucleo.nombres import citar, enumerar, plegar

# A turn that was resolved: the state that it left, and its events.
Paso = tuple[Posicion, Sequence[Suceso]]

# The fields of a state that JSON does not give back as they were.
_LECTORES: dict[str, Callable[[Any], Any]] = {
    "fase": Fase,
    "salud": lambda lados: tuple(map(tuple, lados)),
    "marcas": lambda lados: tuple(
        tuple(Marcas(condicion, dormido, tuple(gastados)) for condicion, dormido, gastados in lado)
        for lado in lados
    ),
    "activos": tuple,
    "etapas": lambda lados: tuple(map(tuple, lados)),
    "protegieron": tuple,
    "salieron": lambda lados: tuple(map(frozenset, lados)),
}


def escribir(estado: Posicion) -> dict[str, Any]:
    """An open position as JSON: its snapshot, and what differs from that snapshot's opening.

    The snapshot's `formato` names the rules, and so the state's fields.
    """
    reglamento = reglamentos.de(estado.instantanea)
    inicial = reglamento.inicial(estado.instantanea)
    cambios = {
        campo: getattr(estado, campo)
        for campo, valor in inicial._asdict().items()
        if getattr(estado, campo) != valor
    }
    return {
        "instantanea": orjson.loads(reglamento.escribir(estado.instantanea)),
        "estado": orjson.loads(orjson.dumps(cambios, default=_a_lista)),
    }


def leer(documento: dict[str, Any]) -> Posicion:
    instantanea = reglamentos.leer_instantanea(orjson.dumps(documento["instantanea"]).decode())
    cambios = {
        campo: _LECTORES[campo](valor) if campo in _LECTORES else valor
        for campo, valor in documento["estado"].items()
    }
    estado: Posicion = reglamentos.de(instantanea).inicial(instantanea)._replace(**cambios)
    return estado


def _a_lista(valor: Marcas | frozenset[int]) -> list[Any]:
    return sorted(valor) if isinstance(valor, frozenset) else list(valor)


def presentador(estado: Posicion, jugadores: Sequence[str]) -> PresentadorBase[Any]:
    return reglamentos.de(estado.instantanea).presentador(estado.instantanea, jugadores)


def leer_jugada(estado: Posicion, lado: int, linea: str) -> Jugada:
    """The choice that a line names. It raises the `ErrorDeJuego` that a battle would."""
    nombre, _, argumento = plegar(linea).partition(" ")
    if nombre not in ORDENES:
        escritor = presentador(estado, ())
        lineas = [escritor.linea(estado, lado, accion) for accion in estado.acciones(lado)[:7]]
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{citar(linea)} no es una acción. Elige: {enumerar(lineas, 'o')}.",
        )
    return reglamentos.de(estado.instantanea).leer_orden(estado, lado, nombre, argumento)


def contar(
    presentador: PresentadorBase[Any], lado: int, pasos: Iterable[Paso]
) -> list[VistaConSucesos]:
    """What a board needs to play these turns out."""
    return [
        {**presentador.vista(estado, lado), "sucesos": presentador.sucesos(sucesos)}
        for estado, sucesos in pasos
    ]
