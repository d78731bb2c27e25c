"""A data file with one record a line, which only grows: a new record never rewrites it."""

from abc import abstractmethod
from typing import Any, ClassVar, Protocol, TypeVar

from django.db.models import Max, Model

from nucleo.archivos.base import MAXIMO_ID
from nucleo.archivos.esquema import Esquema
from nucleo.archivos.formas import registros, seccion
from nucleo.archivos.informe import Informe
from nucleo.archivos.registro import Archivo
from nucleo.bd import sql

L = TypeVar("L", bound=Esquema)


class Restaurador(Protocol[L]):
    """Writes lines a batch at a time, so a long log never has to fit in memory."""

    def guardar(self, leidas: list[L]) -> None: ...

    def terminar(self) -> None: ...


class ArchivoDeLineas(Archivo[list[L]]):
    """Whoever changes or deletes a row that is already written marks the file `ENTERO`."""

    de_serie = False
    se_copia_entero = False  # An import only adds to it.
    esquema: type[L]
    registro: ClassVar[str]  # What a line is called in a report. With an `s`, a wrapper's key.

    @abstractmethod
    def lineas(self, tras: int, cuantas: int) -> tuple[bytes, int]:
        """The lines of the rows that follow the one with id `tras`, and the last one's id."""

    @abstractmethod
    def restaurador(self, informe: Informe) -> Restaurador[L]: ...

    def exportar(self) -> bytes:
        return self.lineas(0, MAXIMO_ID)[0]

    def leer(self, documento: Any, informe: Informe) -> list[L]:
        coleccion = seccion(documento, f"{self.registro}s", informe=informe)
        crudas = enumerate(informe.recorrer("Comprobando", registros(coleccion, "id", informe)), 1)
        leidas = (self.esquema.validar(c, f"{self.registro} n.º {n}", informe) for n, c in crudas)
        return [linea for linea in leidas if linea]

    def aplicar(self, leido: list[L], informe: Informe) -> None:
        restaurador = self.restaurador(informe)
        restaurador.guardar(leido)
        restaurador.terminar()


def ultimo_firme(modelo: type[Model], tras: int) -> int:
    """The table's highest id. If it is past `tras`, no lower one is still to be committed."""
    ultimo: int = modelo._default_manager.aggregate(id=Max("pk"))["id"] or 0
    if ultimo > tras:
        sql.esperar_a_las_abiertas()
    return ultimo
