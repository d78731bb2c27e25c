"""All the files of one data folder, and the lock that lets one process work on them at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

from nucleo.archivos import Archivo, registrados
from nucleo.archivos.diario import ArchivoDeLineas
from pokebatalla.archivos import carga, custodia, disco, sentencias
from pokebatalla.archivos.cuentas import ArchivoDeCuentas
from pokebatalla.archivos.diario import EspejoDelDiario
from pokebatalla.archivos.espejo import Espejo, EspejoDeCuentas

ESPERA_MAXIMA = 300  # Seconds. Whoever holds the lock may be rebuilding a large database.
_DE_DATOS = (".json", ".jsonl", ".dat", ".dat.txt")
_DEL_SERVIDOR = {"servidor.json"}


class CarpetaDeDatos:
    def __init__(self, carpeta: Path | None = None) -> None:
        self.carpeta: Path = carpeta or settings.DATOS
        self.espejos = [_espejo(archivo, self.carpeta) for archivo in registrados().values()]
        self._cerrojo = FileLock(self.carpeta / ".archivos.lock")

    @contextmanager
    def turno(self, espera: float = ESPERA_MAXIMA) -> Iterator[None]:
        """Reentrant. Raises `filelock.Timeout`."""
        with self._cerrojo.acquire(espera, poll_interval=0.02):
            yield

    def atrasados(self) -> list[Espejo]:
        """The files that differ from the database, for the price of one query and a `stat` each."""
        filas = sentencias.estados()
        al_dia = {nombre: firma for nombre, firma, pendiente in filas if firma and not pendiente}
        return [e for e in self.espejos if al_dia.get(e.nombre) != disco.firma(e.ruta)]

    def sueltos(self) -> list[str]:
        """Data that somebody left in the folder under a name that is not read."""
        propios = {espejo.nombre for espejo in self.espejos} | _DEL_SERVIDOR
        return sorted(
            ruta.name
            for ruta in self.carpeta.glob("[!.]*")
            if ruta.name not in propios and ruta.name.lower().endswith(_DE_DATOS)
        )

    def leer(self) -> None:
        """Load the files that the database has never seen, and import hand edits."""
        with self.turno():
            if custodia.en_otro_lugar(self.carpeta):
                return
            carga.cargar_los_nuevos(self.espejos)
            for espejo in self.atrasados():
                if espejo.editado():
                    espejo.leer_edicion()

    def escribir(self, todo: bool = False) -> None:
        """Export what is pending. One file that cannot be written does not hold up the others."""
        fallo = None
        with self.turno():
            if custodia.en_otro_lugar(self.carpeta):
                return
            for espejo in self.espejos if todo else self.atrasados():
                try:
                    espejo.exportar()
                except OSError as error:
                    fallo = error
        if fallo:
            raise fallo

    def sincronizar(self, espera: float = ESPERA_MAXIMA) -> None:
        with self.turno(espera):
            self.leer()
            self.escribir()


def _espejo(archivo: Archivo[Any], carpeta: Path) -> Espejo:
    if isinstance(archivo, ArchivoDeLineas):
        return EspejoDelDiario(archivo, carpeta)
    return (EspejoDeCuentas if isinstance(archivo, ArchivoDeCuentas) else Espejo)(archivo, carpeta)
