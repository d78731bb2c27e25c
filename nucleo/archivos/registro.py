"""The kinds of data file, and telling which one a document is."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from nucleo.archivos.esquema import llave
from nucleo.archivos.informe import Informe
from nucleo.archivos.lector import Ilegible, contenedores_de
from nucleo.nombres import enumerar

Leido = TypeVar("Leido")
_NIVELES = 5
_MUESTRA = 200


class Archivo(ABC, Generic[Leido]):
    """A file of the data folder. Importing is `leer`, then `aplicar`.

    Neither stops at a bad record: it goes to `informe.problema`, and the good ones are written.
    The caller rolls everything back if the report is not accepted, or in a simulation.
    """

    nombre: ClassVar[str]
    orden: ClassVar[int]  # Lowest first, so a file may refer to what earlier ones hold.
    senas: ClassVar[frozenset[str]]  # Keys that give this kind of file away.
    formato: ClassVar[int] = 1
    de_serie: ClassVar[bool] = True  # Content that ships with the game, not players' data.
    privado: ClassVar[bool] = False  # Only its owner may read it: it has passwords or real names.
    # Whether all of it is kept before an import changes some. A large one sees to that itself.
    se_copia_entero: ClassVar[bool] = True

    @abstractmethod
    def exportar(self) -> bytes:
        """The whole file. It runs inside a read-only snapshot, so it opens no transaction."""

    @abstractmethod
    def leer(self, documento: Any, informe: Informe) -> Leido:
        """Validate, and do whatever is slow. It runs before the write lock is taken."""

    @abstractmethod
    def aplicar(self, leido: Leido, informe: Informe) -> None:
        """Write, inside a transaction. What is already in the database must not be duplicated."""

    def depurar(self, copia: str) -> str:
        """An old copy of a private file, without what has been erased since. It may be broken."""
        return copia


_ARCHIVOS: dict[str, Archivo[Any]] = {}
A = TypeVar("A", bound=type[Archivo[Any]])


def registrar(clase: A) -> A:
    _ARCHIVOS[clase.nombre] = clase()
    return clase


def registrados() -> dict[str, Archivo[Any]]:
    """By name, in the order in which they are imported."""
    return dict(sorted(_ARCHIVOS.items(), key=lambda par: par[1].orden))


def candidatos(documento: Any) -> list[Archivo[Any]]:
    """The kinds with the most telltale keys, at the shallowest level that has any."""
    nivel = [documento] if isinstance(documento, dict | list) else []
    for _ in range(_NIVELES):
        claves = {llave(clave) for objeto in nivel if isinstance(objeto, dict) for clave in objeto}
        puntos = {a: len(claves & set(map(llave, a.senas))) for a in registrados().values()}
        if mejor := max(puntos.values(), default=0):
            return [archivo for archivo, suyos in puntos.items() if suyos == mejor]
        nivel = contenedores_de(nivel)[:_MUESTRA]
    return []


def reconocer(documento: Any) -> Archivo[Any]:
    posibles = candidatos(documento)
    if len(posibles) == 1:
        return posibles[0]
    if posibles:
        nombres = enumerar(archivo.nombre for archivo in posibles)
        raise Ilegible(f"Mezcla datos de {nombres}. Pon cada cosa en un archivo.")
    raise Ilegible(
        f"No se reconoce su contenido. Debe parecerse a {enumerar(registrados(), 'o')}: "
        "tienes un ejemplo de cada uno en la carpeta de datos."
    )
