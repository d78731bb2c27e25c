"""How each reply and event is drawn. Every module in this package is imported, one per area.

    @pintor(COMPRAR_SOBRE)                              # from `nucleo.mensajes.sobres`
    def comprar(datos: SobreComprado, contexto: Contexto) -> Dibujo:
        yield f"Compraste un sobre {datos['tipo']}."    # a str, or anything that rich draws
        contexto.consejo = "Ábrelo con `abrir_sobre`"

    @palabras("tipo_de_sobre", TIENDA)                  # by a kind in a command's `completa`
    def en_venta(datos: Tienda, contexto: Contexto) -> Palabras:
        return [sobre["tipo"] for sobre in datos["sobres"]]

A painter's data has already lost its control characters, and a `str` is never read as markup.
Rich does read a panel's or a table's title as markup, so use the ones in `consola.piezas`.
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar, overload

from rich.console import RenderableType

from nucleo.comandos import Datos
from nucleo.mensajes.firma import Firma, M, Mensaje, Vacio, nombre_de_evento
from nucleo.mensajes.forma import desajuste
from pokebatalla.consola.contexto import Contexto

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
_T = TypeVar("_T")
Pintor = Callable[[M, Contexto], Dibujo]
# Each is a word, or a word and the note that the menu shows beside it.
Palabras = Iterable[str | tuple[str, str]]
Proveedor = Callable[[M, Contexto], Palabras]


@dataclass(frozen=True)
class Vocabulario:
    proveedor: Proveedor[Any]
    consulta: str


class _Registrado(NamedTuple):
    funcion: Pintor[Any]
    tipo: Any  # What it takes. None for one that was registered by a bare name.


SIN_FORMATO = "Esta consola no sabe dibujar este mensaje. Actualízala. Sus datos son:"

_RESPUESTAS: dict[str, _Registrado] = {}
_EVENTOS: dict[str, _Registrado] = {}
_VOCABULARIOS: dict[str, Vocabulario] = {}


@overload
def pintor(*ordenes: Firma[M]) -> Callable[[Pintor[M]], Pintor[M]]: ...
@overload
def pintor(*ordenes: str) -> Callable[[Pintor[Any]], Pintor[Any]]: ...
def pintor(*ordenes: Firma[Any] | str) -> Callable[[Pintor[Any]], Pintor[Any]]:
    """Draw the `datos` of these commands' replies. Given a bare name, mypy checks nothing."""
    tipos = dict((o, None) if isinstance(o, str) else (o.nombre, o.tipo) for o in ordenes)
    return _registrar(_RESPUESTAS, tipos)


@overload
def pintor_de_evento(*eventos: type[M]) -> Callable[[Pintor[M]], Pintor[M]]: ...
@overload
def pintor_de_evento(*eventos: str) -> Callable[[Pintor[Any]], Pintor[Any]]: ...
def pintor_de_evento(*eventos: type[Any] | str) -> Callable[[Pintor[Any]], Pintor[Any]]:
    """Draw the events of these types."""
    tipos = dict((e, None) if isinstance(e, str) else (nombre_de_evento(e), e) for e in eventos)
    return _registrar(_EVENTOS, tipos)


@overload
def palabras(clase: str) -> Callable[[Proveedor[Vacio]], Proveedor[Vacio]]: ...
@overload
def palabras(
    clase: str, consulta: Firma[M], argumentos: str = ""
) -> Callable[[Proveedor[M]], Proveedor[M]]: ...
@overload
def palabras(clase: str, consulta: str) -> Callable[[Proveedor[Any]], Proveedor[Any]]: ...
def palabras(
    clase: str, consulta: Firma[Any] | str = "", argumentos: str = ""
) -> Callable[[Proveedor[Any]], Proveedor[Any]]:
    """Offer the words that complete arguments of this kind.

    `consulta` is a command that only reads. The console sends it unseen, with `argumentos`, and
    passes its `datos`. Without one, `datos` is empty.
    """
    orden = consulta if isinstance(consulta, str) else consulta.nombre

    def declarar(proveedor: Proveedor[Any]) -> Proveedor[Any]:
        _VOCABULARIOS[clase] = Vocabulario(proveedor, f"{orden} {argumentos}".strip())
        return proveedor

    return declarar


def pintar_respuesta(orden: str, datos: Mensaje, contexto: Contexto) -> list[RenderableType]:
    _descubrir()
    if not datos and orden not in _RESPUESTAS:
        return ["Hecho."]
    return _pintar(_RESPUESTAS.get(orden), datos, contexto)


def pintar_evento(evento: Mensaje, contexto: Contexto) -> list[RenderableType]:
    _descubrir()
    return _pintar(_EVENTOS.get(str(evento["evento"])), evento, contexto)


def vocabulario(clase: str) -> Vocabulario | None:
    _descubrir()
    return _VOCABULARIOS.get(clase)


def sanear(valor: _T) -> _T:
    """The same data with nothing that a terminal would obey. Line breaks and joined emoji stay."""
    saneado: _T = _sanear(valor)
    return saneado


def _sanear(valor: Any) -> Any:
    if isinstance(valor, str):
        if valor.isprintable():
            return valor
        return "".join(
            letra if letra.isprintable() or letra in "\n\u200d" else " " if letra.isspace() else ""
            for letra in valor.replace("\r\n", "\n")
        )
    if isinstance(valor, dict):
        return {_sanear(clave): _sanear(dato) for clave, dato in valor.items()}
    if isinstance(valor, list):
        return [_sanear(dato) for dato in valor]
    return valor


def _registrar(
    tabla: dict[str, _Registrado], tipos: Mapping[str, Any]
) -> Callable[[Pintor[Any]], Pintor[Any]]:
    def declarar(funcion: Pintor[Any]) -> Pintor[Any]:
        tabla.update({nombre: _Registrado(funcion, tipo) for nombre, tipo in tipos.items()})
        return funcion

    return declarar


@cache
def _descubrir() -> None:
    for modulo in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{modulo.name}")


def _pintar(
    registrado: _Registrado | None, datos: Mensaje, contexto: Contexto
) -> list[RenderableType]:
    datos = sanear(datos)
    if registrado is None:
        return list(_esquema(datos))
    try:
        return list(registrado.funcion(datos, contexto))
    except Exception:
        # Only a message of another shape, from a server of another release, excuses a painter.
        if registrado.tipo is None or desajuste(datos, registrado.tipo) is None:
            raise
        return [SIN_FORMATO, *_esquema(datos)]


def _esquema(datos: Mapping[str, object], sangria: str = "") -> Iterator[str]:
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
