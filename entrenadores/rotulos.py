"""A name as people see it: `Toño` for `tono`. Everything else stores and sends the folded name.

A row keeps its own spelling in `rotulo`. A shipped species or move with none is spelled as
`de_serie.json` lists it. Pages and messages ask here, and clients ask the `rotulos` command.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache, cached_property
from typing import Any

from django.http import HttpRequest

from entrenadores import de_serie
from entrenadores.models import Entrenador, Equipo, Especie, Movimiento
from entrenadores.models.cuentas import usuario_valido
from nucleo.nombres import PALABRAS_DEL_JUEGO, identificador

_BOT = "bot:"
# Each kind of name that an admin writes: its model, and the field with the folded name.
# The shop adds its own, because this app cannot import it.
CATALOGOS: dict[str, tuple[Any, str]] = {
    "movimientos": (Movimiento, "nombre"),
    "especies": (Especie, "nombre"),
}


def de_usuarios(usuarios: Iterable[str]) -> dict[str, str]:
    """This map and the next two omit the names that were typed just as they are stored."""
    cuentas = Entrenador.objects.filter(username__in=list(usuarios)).exclude(rotulo="")
    return dict(cuentas.values_list("username", "rotulo"))


def de_equipos(entrenador_id: int) -> dict[str, str]:
    equipos = Equipo.objects.filter(entrenador_id=entrenador_id).exclude(rotulo="")
    return dict(equipos.values_list("nombre", "rotulo"))


def del_catalogo(clase: str) -> dict[str, str]:
    modelo, campo = CATALOGOS[clase]
    return dict(modelo.objects.exclude(rotulo="").values_list(campo, "rotulo"))


def especiales() -> dict[str, str]:
    """Every name, other than a trainer's or a team's, that needs more than a capital and spaces."""
    return (_DE_LA_PETICION.get() or _Leidos()).especiales


def rotulo(nombre: str) -> str:
    """A species, move, pack or word of the game: `latigo_cepa` gives `Látigo cepa`."""
    return rotulador()(nombre)


def rotulador() -> Callable[[str], str]:
    """`rotulo` for several names, with one reading of the catalogue."""
    escritos = especiales()
    return lambda nombre: escritos.get(nombre) or _con_mayuscula(nombre.replace("_", " "))


def jugador(usuario: str) -> str:
    """A trainer's name as it was typed. `bot:facil` gives `Bot fácil`."""
    if usuario.startswith(_BOT):
        return f"Bot {rotulo(usuario.removeprefix(_BOT)).lower()}"
    if not usuario_valido(usuario):
        return usuario
    leidos = _DE_LA_PETICION.get() or _Leidos()
    if usuario not in leidos.usuarios:
        faltan = {usuario, *leidos.anunciados} - leidos.usuarios.keys()
        leidos.usuarios |= {u: u for u in faltan} | de_usuarios(faltan)
    return leidos.usuarios[usuario]


def sustituir(nombres: dict[str, str]) -> None:
    """Have this request's page show these names in place of those users'."""
    if leidos := _DE_LA_PETICION.get():
        leidos.usuarios |= nombres


def precargar(usuarios: Iterable[str]) -> None:
    """Name a page's trainers, so that one query reads them all. Any other costs one of its own."""
    if leidos := _DE_LA_PETICION.get():
        leidos.anunciados.update(usuarios)


def por_peticion(siguiente: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Within one request, each name is read from the database once at most."""

    def atender(request: HttpRequest) -> Any:
        anterior = _DE_LA_PETICION.set(_Leidos())
        try:
            return siguiente(request)
        finally:
            _DE_LA_PETICION.reset(anterior)

    return atender


class _Leidos:
    def __init__(self) -> None:
        self.usuarios: dict[str, str] = {}
        self.anunciados: set[str] = set()

    @cached_property
    def especiales(self) -> dict[str, str]:
        propios = (par for clase in CATALOGOS for par in del_catalogo(clase).items())
        return _de_serie() | {nombre: _con_mayuscula(escrito) for nombre, escrito in propios}


_DE_LA_PETICION: ContextVar[_Leidos | None] = ContextVar("rotulos", default=None)


@cache
def _de_serie() -> dict[str, str]:
    escritos = (*PALABRAS_DEL_JUEGO.values(), *de_serie.documento()["rotulos"])
    return {identificador(escrito): _con_mayuscula(escrito) for escrito in escritos}


def _con_mayuscula(texto: str) -> str:
    return texto[:1].upper() + texto[1:]
