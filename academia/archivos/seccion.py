"""One list of `academia.dat`."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from entrenadores.archivos.citas import Cuentas
from nucleo.archivos import Informe

Leido = TypeVar("Leido")


class Seccion(ABC, Generic[Leido]):
    """Its methods follow the rules of `nucleo.archivos.Archivo`'s."""

    nombre: ClassVar[str]  # Its key in the file.

    @abstractmethod
    def exportar(self) -> list[Any]: ...

    @abstractmethod
    def leer(self, crudos: list[Any], informe: Informe) -> Leido:
        """A file without this section gives an empty list."""

    @abstractmethod
    def aplicar(self, leido: Leido, cuentas: Cuentas, informe: Informe) -> None: ...
