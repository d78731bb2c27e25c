"""`torneos.dat`: every tournament, with its players and pairings."""

from typing import Any

from nucleo import archivos
from nucleo.archivos import Archivo, Informe
from torneos.archivos import exportar, guardar
from torneos.archivos.esquemas import TorneoEscrito
from torneos.models import ARCHIVO


@archivos.registrar
class ArchivoDeTorneos(Archivo[list[TorneoEscrito]]):
    nombre = ARCHIVO
    formato = 2
    orden = 96  # It mentions accounts, battles and groups.
    senas = frozenset({"torneos", "inscritos", "cruces"})
    de_serie = False

    def exportar(self) -> bytes:
        return archivos.volcar({"formato": self.formato, "torneos": exportar.redactados()})

    def leer(self, documento: Any, informe: Informe) -> list[TorneoEscrito]:
        seccion = archivos.seccion(documento, "torneos", informe=informe)
        crudos = archivos.registros(seccion, "id", informe)
        return archivos.validos(TorneoEscrito, crudos, "torneo", "id", informe)

    def aplicar(self, leido: list[TorneoEscrito], informe: Informe) -> None:
        guardar.guardar(leido, informe)
