"""One player's way through a maze: `jugar(plano, estado, jugada)` gives the next state."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from laberintos.reglas.plano import Accion, Agarrar, Ir, Plano, Salir, Usar
from nucleo.errores import ErrorDeJuego


class Fase(StrEnum):
    EN_CURSO = "en_curso"
    GANADA = "ganada"
    ABANDONADA = "abandonada"


class Resultado(StrEnum):
    MOVIDO = "movido"
    AGARRADO = "agarrado"
    HABILITADA = "habilitada"
    GANADO = "ganado"
    TIRADO = "tirado"
    NADA = "nada"


@dataclass(frozen=True)
class Estado:
    habitacion: int
    visitadas: frozenset[int]
    hechas: frozenset[int] = frozenset()  # The takes and uses that are spent.
    inventario: tuple[int, ...] = ()
    suelo: tuple[tuple[int, int], ...] = ()  # Each dropped unit, and the room it lies in.
    pasos: int = 0
    fase: Fase = Fase.EN_CURSO


@dataclass(frozen=True)
class Jugada:
    """`hacer` names one of the room's actions. `usar` and `tirar` name a unit of the inventory."""

    verbo: Literal["hacer", "usar", "tirar"]
    id: int


@dataclass(frozen=True)
class Efecto:
    estado: Estado
    resultado: Resultado
    accion: Accion | None = None  # What was done or tried. For a unit, the take that gave it.


def empezar(plano: Plano) -> Estado:
    return Estado(plano.inicial, frozenset({plano.inicial}))


def disponibles(plano: Plano, estado: Estado, habitacion: int) -> list[Accion]:
    """What a room offers this player: nothing locked, nothing spent, and what lies on its floor."""
    acciones: list[Accion] = []
    for accion in plano.habitacion(habitacion).acciones:
        while isinstance(accion, Usar) and accion.id in estado.hechas:
            accion = accion.habilita
        if accion.id not in estado.hechas:
            acciones.append(accion)
    return acciones + [plano.unidades[id] for id, sitio in estado.suelo if sitio == habitacion]


def jugar(plano: Plano, estado: Estado, jugada: Jugada) -> Efecto:
    exigir_en_curso(estado)
    if jugada.verbo == "usar":
        return _usar_unidad(plano, estado, jugada.id)
    if jugada.verbo == "tirar":
        return _tirar(plano, estado, jugada.id)
    match accion := _elegir(plano, estado, jugada.id):
        case Ir(destino=destino):
            movido = replace(estado, habitacion=destino, visitadas=estado.visitadas | {destino})
            return _paso(movido, Resultado.MOVIDO, accion)
        case Agarrar():
            return _agarrar(plano, estado, accion)
        case Usar():
            iguales = (id for id in estado.inventario if plano.unidades[id].objeto == accion.objeto)
            return _usar(estado, accion, next(iguales, None))
        case Salir():
            return _paso(replace(estado, fase=Fase.GANADA), Resultado.GANADO, accion)


def abandonar(estado: Estado) -> Estado:
    exigir_en_curso(estado)
    return replace(estado, fase=Fase.ABANDONADA)


def exigir_en_curso(estado: Estado) -> None:
    if estado.fase != Fase.EN_CURSO:
        raise ErrorDeJuego(
            "partida_terminada",
            f"Esa partida ya está {estado.fase}. Empieza otra para seguir jugando.",
            409,
        )


def _elegir(plano: Plano, estado: Estado, id: int) -> Accion:
    for accion in disponibles(plano, estado, estado.habitacion):
        if accion.id == id:
            return accion
    salida = "Elige una de las que ofrece la habitación en la que estás."
    if id not in plano.acciones:
        raise ErrorDeJuego("accion_desconocida", f"Esa acción no existe. {salida}", 404)
    if dict(estado.suelo).get(id, plano.sitios[id]) != estado.habitacion:
        raise ErrorDeJuego("accion_lejana", f"Esa acción es de otra habitación. {salida}", 409)
    if id in estado.hechas:
        raise ErrorDeJuego("accion_agotada", f"Eso ya lo hiciste. {salida}", 409)
    raise ErrorDeJuego(
        "accion_bloqueada", "Esa acción sigue bloqueada: antes hay que usar un objeto aquí.", 409
    )


def _agarrar(plano: Plano, estado: Estado, accion: Agarrar) -> Efecto:
    if len(estado.inventario) >= plano.capacidad:
        raise ErrorDeJuego(
            "inventario_lleno",
            f"Ya llevas {plano.capacidad} objetos y no cabe otro. Tira alguno para hacer sitio.",
            409,
        )
    cargado = replace(
        estado,
        hechas=estado.hechas | {accion.id},
        inventario=(*estado.inventario, accion.id),
        suelo=tuple(tirado for tirado in estado.suelo if tirado[0] != accion.id),
    )
    return _paso(cargado, Resultado.AGARRADO, accion)


def _usar_unidad(plano: Plano, estado: Estado, id: int) -> Efecto:
    if id not in estado.inventario:
        return Efecto(estado, Resultado.NADA)
    unidad = plano.unidades[id]
    for accion in disponibles(plano, estado, estado.habitacion):
        if isinstance(accion, Usar) and accion.objeto == unidad.objeto:
            return _usar(estado, accion, id)
    return Efecto(estado, Resultado.NADA, unidad)


def _usar(estado: Estado, accion: Usar, unidad: int | None) -> Efecto:
    if unidad is None:
        return Efecto(estado, Resultado.NADA, accion)
    gastado = replace(_sin(estado, unidad), hechas=estado.hechas | {accion.id})
    return _paso(gastado, Resultado.HABILITADA, accion)


def _tirar(plano: Plano, estado: Estado, id: int) -> Efecto:
    if id not in estado.inventario:
        raise ErrorDeJuego("objeto_ausente", "No llevas ese objeto. Mira tu inventario.", 404)
    ligero = replace(_sin(estado, id), suelo=(*estado.suelo, (id, estado.habitacion)))
    return _paso(ligero, Resultado.TIRADO, plano.unidades[id])


def _sin(estado: Estado, unidad: int) -> Estado:
    return replace(estado, inventario=tuple(id for id in estado.inventario if id != unidad))


def _paso(estado: Estado, resultado: Resultado, accion: Accion) -> Efecto:
    return Efecto(replace(estado, pasos=estado.pasos + 1), resultado, accion)
