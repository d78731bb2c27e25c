from typing import NotRequired, TypedDict


class Paginado(TypedDict):
    """The fields that count a list. It has `pagina` and `paginas` only if it came in pages."""

    total: int
    pagina: NotRequired[int]
    paginas: NotRequired[int]
