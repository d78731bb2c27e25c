"""A ruleset as a value, found by a stored battle's `formato`. Pure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import orjson

from batallas.motor import azar, estado, ordenes, registro, turno
from batallas.motor.estado import Accion, Fase, Instantanea, Jugada, Posicion
from batallas.presentacion import Presentador, PresentadorBase, PresentadorTactico
from batallas.tactica import azar as azar_tactico
from batallas.tactica import estado as estado_tactico
from batallas.tactica import ordenes as ordenes_tacticas
from batallas.tactica import registro as registro_tactico
from batallas.tactica import turno as turno_tactico
from batallas.tactica.sucesos import Suceso

_E = TypeVar("_E", bound=Posicion)
Elecciones = tuple[Jugada | None, Jugada | None]


@dataclass(frozen=True, slots=True)
class Reglamento(Generic[_E]):
    """The legal choices are the state's own `acciones`."""

    formato: int
    inicial: Callable[[Instantanea], _E]
    tirar: Callable[[str, int], Any]
    resolver: Callable[[_E, Any, Any], tuple[_E, Sequence[Suceso]]]
    leer_orden: Callable[[_E, int, str, str], Jugada]
    escribir: Callable[[Instantanea], str]
    leer: Callable[[dict[str, Any]], Instantanea]
    presentador: Callable[..., PresentadorBase[_E]]  # Its class.

    def jugar(
        self, estado: _E, elecciones: tuple[Jugada, Jugada], semilla: str
    ) -> tuple[_E, Sequence[Suceso]]:
        return self.resolver(estado, elecciones, self.tirar(semilla, estado.turno))


@dataclass(frozen=True, slots=True)
class Reconstruccion:
    estado: Posicion
    sucesos: Sequence[Suceso]  # Of the last turn resolved.
    elecciones: Elecciones  # Held for the open turn.


CLASICO = Reglamento(
    formato=registro.FORMATO,
    inicial=estado.Estado.inicial,
    tirar=azar.tirar,
    resolver=turno.resolver_turno,
    leer_orden=ordenes.leer_orden,
    escribir=registro.escribir_instantanea,
    leer=registro.leer_documento,
    presentador=Presentador,
)
TACTICO = Reglamento(
    formato=registro_tactico.FORMATO,
    inicial=estado_tactico.Estado.inicial,
    tirar=azar_tactico.tirar,
    resolver=turno_tactico.resolver_turno,
    leer_orden=ordenes_tacticas.leer_orden,
    escribir=registro_tactico.escribir_instantanea,
    leer=registro_tactico.leer_documento,
    presentador=PresentadorTactico,
)
REGLAMENTOS: Mapping[int, Reglamento[Any]] = {CLASICO.formato: CLASICO, TACTICO.formato: TACTICO}
_JUGADAS: list[Jugada] = [*Accion, *estado_tactico.ALINEACIONES.values()]
_POR_LETRA = {jugada.letra: jugada for jugada in _JUGADAS}


def de(instantanea: Instantanea) -> Reglamento[Any]:
    return REGLAMENTOS[instantanea.formato]


def leer_instantanea(texto: str) -> Instantanea:
    documento = orjson.loads(texto)
    if documento["formato"] not in REGLAMENTOS:
        raise ValueError(f"Unknown battle format {documento['formato']}")
    return REGLAMENTOS[documento["formato"]].leer(documento)


def sin_elegir(estado: Posicion) -> Elecciones:
    """The choices that a turn opens with: `ESPERAR` for a side with nothing to decide."""
    if estado.fase is Fase.ACCION:
        return None, None
    uno, otro = (None if estado.acciones(lado) else Accion.ESPERAR for lado in (0, 1))
    return uno, otro


def elecciones_de(jugadas: str, turno: int) -> Elecciones:
    par = jugadas[2 * (turno - 1) : 2 * turno]
    return _POR_LETRA.get(par[:1]), _POR_LETRA.get(par[1:])


def repetir(
    instantanea: Instantanea, semilla: str, jugadas: str
) -> Iterator[tuple[Posicion, Sequence[Suceso]]]:
    """The opening state, then the state and the events after each resolved turn."""
    estado = de(instantanea).inicial(instantanea)
    yield estado, []
    yield from continuar(estado, semilla, jugadas)


def continuar(
    estado: Posicion, semilla: str, jugadas: str
) -> Iterator[tuple[Posicion, Sequence[Suceso]]]:
    """The state and the events after each turn that the log has resolved since `estado`."""
    reglamento = de(estado.instantanea)
    while True:
        uno, otro = elecciones_de(jugadas, estado.turno)
        if uno is None or otro is None:
            return
        estado, sucesos = reglamento.jugar(estado, (uno, otro), semilla)
        yield estado, sucesos


def reconstruir(instantanea: Instantanea, semilla: str, jugadas: str) -> Reconstruccion:
    *_, (estado, sucesos) = repetir(instantanea, semilla, jugadas)
    elecciones = elecciones_de(jugadas, estado.turno)
    return Reconstruccion(estado, sucesos, elecciones if any(elecciones) else sin_elegir(estado))
