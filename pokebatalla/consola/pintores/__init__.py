"""How each reply and event is drawn. Every module in this package is imported, one per area.

    @pintor("laberinto ir", "laberinto iniciar")        # by the reply's `orden`
    def habitacion(datos: Datos, contexto: Contexto) -> Dibujo:
        yield titulo(datos["nombre"])                   # a str, or anything that rich draws
        contexto.memoria["salidas"] = datos["salidas"]
        contexto.consejo = "Muévete con `laberinto ir <salida>`"

    @palabras("salida")                                 # by a kind in a command's `completa`
    def salidas(datos: Datos, contexto: Contexto) -> Palabras:
        return contexto.memoria.get("salidas", [])

A painter's data has already lost its control characters, and a `str` is never read as markup.
Rich does read a panel's or a table's title as markup, so use the ones in `consola.piezas`.
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rich.console import RenderableType

from pokebatalla.consola.contexto import Contexto, Datos

__all__ = [
    "Contexto",
    "Datos",
    "Dibujo",
    "Palabras",
    "palabras",
    "pintor",
    "pintor_de_evento",
]

Dibujo = Iterator[RenderableType]
Pintor = Callable[[Datos, Contexto], Dibujo]
# Each is a word, or a word and the note that the menu shows beside it.
Palabras = Iterable[str | tuple[str, str]]
Proveedor = Callable[[Datos, Contexto], Palabras]


@dataclass(frozen=True)
class Vocabulario:
    proveedor: Proveedor
    consulta: str


SIN_FORMATO = "Esta consola no sabe dibujar este mensaje. Actualízala. Sus datos son:"

_RESPUESTAS: dict[str, Pintor] = {}
_EVENTOS: dict[str, Pintor] = {}
_VOCABULARIOS: dict[str, Vocabulario] = {}


def pintor(*ordenes: str) -> Callable[[Pintor], Pintor]:
    """Draw the `datos` of these commands' replies."""
    return _registrar(_RESPUESTAS, ordenes)


def pintor_de_evento(*eventos: str) -> Callable[[Pintor], Pintor]:
    """Draw these events."""
    return _registrar(_EVENTOS, eventos)


def palabras(clase: str, consulta: str = "") -> Callable[[Proveedor], Proveedor]:
    """Offer the words that complete arguments of this kind.

    `consulta` is a command that only reads. The console sends it unseen, and passes its `datos`.
    Without one, `datos` is empty.
    """

    def declarar(proveedor: Proveedor) -> Proveedor:
        _VOCABULARIOS[clase] = Vocabulario(proveedor, consulta)
        return proveedor

    return declarar


def pintar_respuesta(orden: str, datos: Datos, contexto: Contexto) -> list[RenderableType]:
    _descubrir()
    if not datos and orden not in _RESPUESTAS:
        return ["Hecho."]
    return _pintar(_RESPUESTAS.get(orden), datos, contexto)


def pintar_evento(evento: Datos, contexto: Contexto) -> list[RenderableType]:
    _descubrir()
    return _pintar(_EVENTOS.get(evento["evento"]), evento, contexto)


def vocabulario(clase: str) -> Vocabulario | None:
    _descubrir()
    return _VOCABULARIOS.get(clase)


def sanear(valor: Any) -> Any:
    """The same data with nothing that a terminal would obey. Line breaks stay."""
    if isinstance(valor, str):
        if valor.isprintable():
            return valor
        return "".join(
            letra if letra.isprintable() or letra == "\n" else " " if letra.isspace() else ""
            for letra in valor.replace("\r\n", "\n")
        )
    if isinstance(valor, dict):
        return {sanear(clave): sanear(dato) for clave, dato in valor.items()}
    if isinstance(valor, list):
        return [sanear(dato) for dato in valor]
    return valor


def _registrar(tabla: dict[str, Pintor], nombres: Iterable[str]) -> Callable[[Pintor], Pintor]:
    def declarar(funcion: Pintor) -> Pintor:
        tabla.update(dict.fromkeys(nombres, funcion))
        return funcion

    return declarar


@cache
def _descubrir() -> None:
    for modulo in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{modulo.name}")


def _pintar(funcion: Pintor | None, datos: Datos, contexto: Contexto) -> list[RenderableType]:
    datos = sanear(datos)
    if funcion is not None:
        try:
            return list(funcion(datos, contexto))
        except (LookupError, TypeError, ValueError, AttributeError):
            # A server of another release may send another shape. The player still sees the data.
            return [SIN_FORMATO, *_esquema(datos)]
    return list(_esquema(datos))


def _esquema(datos: Datos, sangria: str = "") -> Iterator[str]:
    """Any data as an indented outline."""
    for clave, valor in datos.items():
        etiqueta = f"{sangria}{clave.replace('_', ' ')}:"
        if isinstance(valor, dict):
            yield etiqueta
            yield from _esquema(valor, sangria + "  ")
        elif isinstance(valor, list) and any(isinstance(dato, dict) for dato in valor):
            yield etiqueta
            yield from (f"{sangria}  - {_en_linea(dato)}" for dato in valor)
        else:
            yield f"{etiqueta} {_en_linea(valor)}"


def _en_linea(valor: Any) -> str:
    if isinstance(valor, dict):
        return "; ".join(f"{k.replace('_', ' ')}: {_en_linea(v)}" for k, v in valor.items())
    if isinstance(valor, list):
        return ", ".join(map(_en_linea, valor)) or "nada"
    if isinstance(valor, bool):
        return "sí" if valor else "no"
    return "nada" if valor is None else str(valor)
