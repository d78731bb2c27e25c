"""What ties a command's name, or an event's, to the type of its message."""

from collections.abc import Mapping
from typing import Any, Generic, TypedDict, TypeVar, final, get_args, get_type_hints

# Any reply's `datos`, or any event: every TypedDict is one.
Mensaje = Mapping[str, object]
M = TypeVar("M", bound=Mensaje)
M_co = TypeVar("M_co", bound=Mensaje, covariant=True)


class Firma(Generic[M_co]):
    """A command's name and the type of its reply: `TIENDA = Firma[Tienda]("tienda")`."""

    __orig_class__: Any  # Set by `Generic`, once the instance is made.

    def __init__(self, nombre: str) -> None:
        self.nombre = nombre

    def __repr__(self) -> str:
        return f"Firma({self.nombre!r})"

    @property
    def tipo(self) -> Any:
        return get_args(self.__orig_class__)[0]


@final
class Vacio(TypedDict):
    pass


@final
class Pregunta(TypedDict):
    """The reply of a command sent with `preguntar=si` that has done nothing, and asks first."""

    pregunta: str
    si: str  # The line that goes ahead.


def nombre_de_evento(tipo: type[Mensaje]) -> str:
    """`"inicio"` for `EventoInicio`: the one value that its `evento` field may take."""
    (nombre,) = get_args(get_type_hints(tipo)["evento"])
    return str(nombre)
