"""Pages of a list, for commands that take `pagina=N`."""

from dataclasses import dataclass

from nucleo.comandos import Datos
from nucleo.nombres import entero_entre

POR_PAGINA = 20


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

    def datos(self) -> Datos:
        return {"pagina": self.numero, "paginas": self.paginas, "total": self.total}
