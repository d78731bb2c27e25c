"""Puts names as they were typed into a message, before it is drawn.

The server reads either spelling, so a painter may also offer one as something to type.
"""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from nucleo.mensajes.general import MAXIMO_DE_ROTULOS, Rotulos

_T = TypeVar("_T")
_Clase = Literal["usuarios", "equipos", "especies", "movimientos", "sobres"]
# Where each kind of name is: a field, or `parent.field`. A reply's parent is its command.
_CAMPOS: dict[_Clase, str] = {
    "usuarios": "usuario usuarios jugador jugadores ganador rival de para retos organizador",
    "equipos": "equipos equipo.nombre equipos.nombre borrar_equipo.nombre",
    "especies": "especie especie_anterior evolucion_a evoluciones pokemon equipo entra sale",
    "movimientos": "movimiento movimiento.nombre movimientos.nombre opciones.nombre",
    "sobres": "sobres.tipo sobres_pendientes.tipo comprar_sobre.tipo abrir_sobre.tipo",
}
_CLASE_DE = {campo: clase for clase, campos in _CAMPOS.items() for campo in campos.split()}


class Rotulador:
    """A name keeps one spelling until `olvidar`, so that painters can compare names."""

    def __init__(self, pedir: Callable[[list[str]], Awaitable[Rotulos | None]]) -> None:
        self._pedir = pedir
        self._sabidos: dict[_Clase, dict[str, str]] = {clase: {} for clase in _CAMPOS}

    def olvidar(self, *clases: _Clase) -> None:
        for clase in clases or _CAMPOS:
            self._sabidos[clase].clear()

    def usuario(self, nombre: str) -> str:
        return self._sabidos["usuarios"].get(nombre, nombre)

    async def rotular(self, datos: _T, orden: str = "") -> _T:
        """It asks the server only for a message with a name that it has not met."""
        nuevos: set[tuple[_Clase, str]] = set()

        def escribir(clase: _Clase, nombre: str) -> str:
            if nombre not in self._sabidos[clase]:
                nuevos.add((clase, nombre))
            return self._sabidos[clase].get(nombre, nombre)

        rotulados: _T = _cambiar(datos, "", orden, escribir)
        if nuevos:
            await self._aprender(nuevos)
            rotulados = _cambiar(datos, "", orden, escribir)
        return rotulados

    async def _aprender(self, nuevos: set[tuple[_Clase, str]]) -> None:
        pendientes = sorted(nuevos)
        for inicio in range(0, len(pendientes), MAXIMO_DE_ROTULOS):
            lote = pendientes[inicio : inicio + MAXIMO_DE_ROTULOS]
            # None if the server is failing or slow.
            rotulos = await self._pedir([nombre for clase, nombre in lote if clase == "usuarios"])
            for clase, nombre in lote:
                escrito = rotulos[clase].get(nombre, nombre) if rotulos else nombre
                self._sabidos[clase].setdefault(nombre, escrito)


def _cambiar(valor: Any, padre: str, campo: str, escribir: Callable[[_Clase, str], str]) -> Any:
    if isinstance(valor, dict):
        return {clave: _cambiar(dato, campo, clave, escribir) for clave, dato in valor.items()}
    if isinstance(valor, list):
        return [_cambiar(dato, padre, campo, escribir) for dato in valor]
    clase = _CLASE_DE.get(campo) or _CLASE_DE.get(f"{padre}.{campo}")
    return escribir(clase, valor) if clase and isinstance(valor, str) else valor
