"""`academia.dat`: what each trainer has done in the academy, one section a subject."""

from typing import Any

from academia.archivos.problemas import Problemas
from academia.archivos.ruta import DiasDeRuta, Rutas
from academia.archivos.seccion import Seccion
from academia.models import ARCHIVO
from entrenadores.archivos.citas import Cuentas
from nucleo.archivos import Archivo, Informe, buscar, registrar, registros, volcar
from nucleo.archivos.formas import desenvolver

SECCIONES: tuple[Seccion[Any], ...] = (Problemas(), Rutas(), DiasDeRuta())


@registrar
class ArchivoDeAcademia(Archivo[list[Any]]):
    nombre = ARCHIVO
    orden = 91  # It mentions accounts and battles.
    senas = frozenset(seccion.nombre for seccion in SECCIONES)
    de_serie = False

    def exportar(self) -> bytes:
        return volcar({"formato": self.formato} | {s.nombre: s.exportar() for s in SECCIONES})

    def leer(self, documento: Any, informe: Informe) -> list[Any]:
        documento = desenvolver(documento)
        if not any(buscar(documento, nombre) is not None for nombre in self.senas):
            informe.problema("", f"Falta la lista de {SECCIONES[0].nombre}, fuera de toda otra.")
            documento = {}
        informe.ignorados.update(c for c in documento if buscar({c: c}, *self.senas) is None)
        return [
            seccion.leer(
                registros(buscar(documento, seccion.nombre) or [], "usuario", informe), informe
            )
            for seccion in SECCIONES
        ]

    def aplicar(self, leido: list[Any], informe: Informe) -> None:
        cuentas = Cuentas()
        for seccion, suyo in zip(SECCIONES, leido, strict=True):
            seccion.aplicar(suyo, cuentas, informe)
