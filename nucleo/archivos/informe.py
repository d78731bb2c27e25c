"""What an import was asked to do, and what it found."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

T = TypeVar("T")
# The stage's name, how many are done, and of how many.
Avance = Callable[[str, int, int], None]


class Origen(Enum):
    AJENO = "ajeno"  # `importar FILE`, or the import page: it adds to what is there.
    EDICION = "edicion"  # The data folder's own file, edited by hand.
    RECONSTRUCCION = "reconstruccion"  # Its own file, or the shipped one, on a new database.


@dataclass
class Informe:
    origen: Origen = Origen.AJENO
    simular: bool = False
    omitir_invalidos: bool = False
    avance: Avance | None = None
    encadenado: bool = False  # One of several simulations, which the caller rolls back together.

    archivo: str = ""  # Which kind of file it turned out to be.
    ilegible: bool = False
    problemas: list[str] = field(default_factory=list)
    avisos: list[str] = field(default_factory=list)
    altas: list[str] = field(default_factory=list)
    cambios: list[str] = field(default_factory=list)
    iguales: int = 0
    ignorados: Counter[str] = field(default_factory=Counter)  # Unknown fields.

    def problema(self, donde: str, *causas: str) -> bool:
        """Note invalid data, and return whether there was any. Skip that record, and carry on."""
        self.problemas += [f"{donde}: {causa}" if donde else causa for causa in causas]
        return bool(causas)

    def aviso(self, donde: str, texto: str) -> None:
        """Note something that the person should know, and that does not stop the import."""
        self.avisos.append(f"{donde}: {texto}" if donde else texto)

    def alta(self, que: str) -> None:
        self.altas.append(que)

    def cambio(self, que: str, detalle: str = "") -> None:
        self.cambios.append(f"{que}: {detalle}" if detalle else que)

    def igual(self) -> None:
        self.iguales += 1

    def comparar(self, que: str, antes: Mapping[str, Any] | None, ahora: Mapping[str, Any]) -> bool:
        """Note a record as new, changed or the same, and return whether it has to be written."""
        if antes is None:
            self.alta(que)
        elif distintos := [campo for campo in ahora if antes[campo] != ahora[campo]]:
            detalles = (f"{c} {_breve(antes[c])} → {_breve(ahora[c])}" for c in distintos)
            self.cambio(que, "; ".join(detalles))
        else:
            self.igual()
            return False
        return True

    def recorrer(self, etapa: str, elementos: Sequence[T]) -> Iterator[T]:
        """Iterate, reporting progress."""
        for hechos, elemento in enumerate(elementos, 1):
            yield elemento
            if self.avance:
                self.avance(etapa, hechos, len(elementos))

    @property
    def aceptado(self) -> bool:
        return not self.ilegible and (self.omitir_invalidos or not self.problemas)

    @property
    def se_guarda(self) -> bool:
        """False if what is written will be rolled back. Check it before any effect that is not."""
        return self.aceptado and not self.simular

    @property
    def resumen(self) -> str:
        if not self.aceptado:
            return f"rechazado por {_contar(len(self.problemas), 'problema')}; no se cambió nada"
        partes = [
            _contar(len(self.altas), "nuevo"),
            _contar(len(self.cambios), "cambiado"),
            f"{self.iguales} sin cambios",
        ]
        if self.problemas:
            partes.append(f"{_contar(len(self.problemas), 'problema')} (se omite lo afectado)")
        return ", ".join(partes)


def _contar(cuantos: int, palabra: str) -> str:
    return f"{cuantos} {palabra}{'' if cuantos == 1 else 's'}"


def _breve(valor: Any) -> str:
    if isinstance(valor, dict | list | tuple):
        return "/".join(map(_breve, valor.values() if isinstance(valor, dict) else valor))
    return "nada" if valor is None else str(valor)
