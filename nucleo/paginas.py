"""Pages of a list, for commands that take `pagina=N`."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from nucleo.mensajes.paginas import Paginado
from nucleo.nombres import entero_entre

POR_PAGINA = 20
_T = TypeVar("_T")


@dataclass(frozen=True)
class Pagina:
    numero: int
    total: int

    @classmethod
    def pedida(cls, texto: str, total: int) -> "Pagina":
        return cls(entero_entre("pagina", texto, 1, cls(1, total).paginas), total)

    @property
    def paginas(self) -> int:
        return max(1, -(-self.total // POR_PAGINA))

    @property
    def tramo(self) -> slice:
        return slice((self.numero - 1) * POR_PAGINA, self.numero * POR_PAGINA)

    def datos(self) -> Paginado:
        return {"pagina": self.numero, "paginas": self.paginas, "total": self.total}


class Tramos(Protocol[_T]):
    """A list, or a query that reads only the slice that is asked of it."""

    def __len__(self) -> int: ...

    def __getitem__(self, tramo: slice, /) -> list[_T]: ...


def paginar(lista: Tramos[_T], pedida: str | None) -> tuple[list[_T], Paginado]:
    """The page asked for, or the whole list if none was, and the fields that count it."""
    if pedida is None:
        entera = lista[:]
        return entera, {"total": len(entera)}
    pagina = Pagina.pedida(pedida, len(lista))
    return lista[pagina.tramo], pagina.datos()
