"""`aulas.dat`: registration, teachers, groups, real names, tasks, blocks and closed seasons.

Chat, reports and the log of acts are in the database and its backups alone.
"""

from typing import Any

from aulas import bajas
from aulas.archivos import entregas, exportar, guardar  # noqa: F401
from aulas.archivos.esquemas import Documento
from aulas.models import ARCHIVO
from nucleo.archivos import Archivo, Informe, registrar, volcar


@registrar
class ArchivoDeAulas(Archivo[Documento]):
    nombre = ARCHIVO
    formato = 3
    orden = 92  # It mentions accounts and battles.
    senas = frozenset({"inscripcion", "docentes", "grupos", "bloqueos", "temporadas"})
    de_serie = False
    privado = True

    def exportar(self) -> bytes:
        return volcar({"formato": self.formato, **exportar.documento()})

    def leer(self, documento: Any, informe: Informe) -> Documento:
        return Documento.de(documento, informe)

    def aplicar(self, leido: Documento, informe: Informe) -> None:
        guardar.guardar(leido, informe)

    def depurar(self, copia: str) -> str:
        return bajas.depurar(copia)
