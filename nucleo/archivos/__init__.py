"""What the data files share. An app declares its own in its `archivos` module:

    class Cosa(Esquema):
        SINONIMOS = {"precio": ("costo", "price")}
        nombre: Nombre
        precio: Annotated[Entero, entre(1, 1000)]

    @registrar
    class Cosas(Archivo[list[Cosa]]):
        nombre, orden, senas = "cosas.dat", 50, frozenset({"cosas"})

        def exportar(self) -> bytes:
            return volcar({"formato": self.formato, "cosas": [...]})

        def leer(self, documento: Any, informe: Informe) -> list[Cosa]:
            crudas = registros(seccion(documento, "cosas", informe=informe), "nombre", informe)
            return validos(Cosa, crudas, "cosa", "nombre", informe)

        def aplicar(self, leido: list[Cosa], informe: Informe) -> None:
            ...  # Write each, and tell `informe`: `alta`, `cambio`, `igual` or `problema`.

Its tables must be watched with `nucleo.bd.cambios.vigilar`.
"""

from nucleo.archivos.esquema import Booleano, Entero, Esquema, Nombre, Numero, Texto, entre
from nucleo.archivos.formas import buscar, registros, seccion, validos
from nucleo.archivos.formato import volcar
from nucleo.archivos.importacion import importar, importar_contenido
from nucleo.archivos.informe import Informe, Origen
from nucleo.archivos.lector import Ilegible, interpretar
from nucleo.archivos.registro import Archivo, registrados, registrar

__all__ = [
    "Archivo",
    "Booleano",
    "Entero",
    "Esquema",
    "Ilegible",
    "Informe",
    "Nombre",
    "Numero",
    "Origen",
    "Texto",
    "buscar",
    "entre",
    "importar",
    "importar_contenido",
    "interpretar",
    "registrados",
    "registrar",
    "registros",
    "seccion",
    "validos",
    "volcar",
]
