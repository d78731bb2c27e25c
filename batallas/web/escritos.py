"""Names as they were typed, read from the database at most once in each request."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest
from django.utils.decorators import sync_and_async_middleware

from entrenadores import rotulos
from entrenadores.models.cuentas import usuario_valido


class _Leidos:
    def __init__(self) -> None:
        self.usuarios: dict[str, str] = {}
        self.anunciados: set[str] = set()

    @cached_property
    def catalogo(self) -> dict[str, str]:
        return rotulos.de_movimientos() | rotulos.de_especies()


_LEIDOS: ContextVar[_Leidos | None] = ContextVar("leidos", default=None)


@sync_and_async_middleware
def por_peticion(siguiente: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    async def asincrono(request: HttpRequest) -> Any:
        _LEIDOS.set(_Leidos())  # Each request is a task, with a context of its own.
        return await siguiente(request)

    def sincrono(request: HttpRequest) -> Any:
        anterior = _LEIDOS.set(_Leidos())
        try:
            return siguiente(request)
        finally:
            _LEIDOS.reset(anterior)

    return asincrono if iscoroutinefunction(siguiente) else sincrono


def precargar(usuarios: Iterable[str]) -> None:
    """Name a page's users, so that one query reads them all. Any other costs one of its own."""
    if leidos := _LEIDOS.get():
        leidos.anunciados.update(usuarios)


def de_usuario(usuario: str) -> str:
    if (leidos := _LEIDOS.get()) is None or not usuario_valido(usuario):
        return usuario
    if usuario not in leidos.usuarios:
        faltan = {usuario, *leidos.anunciados} - leidos.usuarios.keys()
        leidos.usuarios |= {u: u for u in faltan} | rotulos.de_usuarios(faltan)
    return leidos.usuarios[usuario]


def del_catalogo(nombre: str) -> str | None:
    return leidos.catalogo.get(nombre) if (leidos := _LEIDOS.get()) else None
