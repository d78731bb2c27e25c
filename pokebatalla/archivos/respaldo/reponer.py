"""Restoring a backup. What it replaces is put aside, never deleted."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from pokebatalla.archivos import disco
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.cuentas import revisiones
from pokebatalla.archivos.respaldo import crear, deposito, motores, regreso
from pokebatalla.archivos.sincronizador import CERROJO_DE_MANDO
from pokebatalla.carpeta import RESPALDOS, cerrojo_de_trabajador, secreto
from pokebatalla.preparacion import migrar, preparar

_APARTADOS = "antes-de-restaurar"
_MOTORES = {"sqlite": "SQLite (sin DATABASE_URL)", "postgresql": "PostgreSQL (con DATABASE_URL)"}


def restaurar(respaldo: Path) -> Path | None:
    """Returns the folder with what was there before, if there was anything."""
    datos = CarpetaDeDatos()
    with _con_el_servidor_parado(datos.carpeta):
        apartados = _reponer(respaldo, datos)
        if not os.environ.get("POKEBATALLA_SECRETO"):  # This process read the one just set aside.
            settings.SECRET_KEY = secreto(datos.carpeta / "secreto.key")
        migrar()
        revisiones.saltar()
    preparar()
    if not any(apartados.iterdir()):
        apartados.rmdir()
        return None
    # Only now, since it may be another disk, where a move is no single step.
    if apartados.parent != (lugar := deposito.lugar()):
        with suppress(OSError):
            lugar.mkdir(0o700, parents=True, exist_ok=True)
            return Path(shutil.move(apartados, crear.nombre_libre(lugar, _APARTADOS)))
    return apartados


def _reponer(respaldo: Path, datos: CarpetaDeDatos) -> Path:
    carpeta = datos.carpeta
    with (
        datos.turno(),
        tempfile.TemporaryDirectory(prefix=".respaldo-", dir=carpeta) as temporal,
    ):
        extraido = Path(temporal)
        migraciones = _extraer(respaldo, extraido)
        apartados = crear.nombre_libre(carpeta / RESPALDOS, _APARTADOS)
        apartados.mkdir(0o700, parents=True)
        if connection.vendor == "postgresql" and crear.hay_datos():
            crear.respaldar(apartados / "respaldo.zip")
        # The files go first: beside the older database they would be imported, as edits.
        for espejo in datos.espejos:
            _apartar(espejo.ruta, apartados)
        if connection.vendor == "sqlite":
            motores.reponer_sqlite(extraido, apartados)
        else:
            try:
                motores.reponer_postgresql(extraido, migraciones)
            except CommandError:  # It was refused, so the database is still that of the files.
                for espejo in datos.espejos:
                    _apartar(apartados / espejo.nombre, carpeta)
                raise
        for nombre in crear.GUARDADOS:
            if (extraido / nombre).exists():
                _apartar(carpeta / nombre, apartados)
                (extraido / nombre).replace(carpeta / nombre)
    return apartados


@contextmanager
def _con_el_servidor_parado(carpeta: Path) -> Iterator[None]:
    with ExitStack() as pila:
        try:
            trabajadores = {cerrojo_de_trabajador(carpeta, 0), *carpeta.glob(".trabajador*.lock")}
            for ruta in (carpeta / "servidor.lock", carpeta / CERROJO_DE_MANDO, *trabajadores):
                pila.enter_context(FileLock(ruta, blocking=False))
        except Timeout:
            raise CommandError(
                "El servidor está en marcha. Páralo con «detener», y repite la orden."
            ) from None
        if connection.vendor == "postgresql":
            motores.exigir_postgresql_libre()
        yield


def _extraer(respaldo: Path, destino: Path) -> frozenset[deposito.Migracion]:
    """Every checksum is verified here, before anything is touched."""
    if not respaldo.is_file():
        raise CommandError(f"No existe el archivo {respaldo}. Revisa la ruta.")
    try:
        with ZipFile(respaldo) as zip:
            indice = deposito.abrir(respaldo)
            if not regreso.se_entiende(indice):
                raise CommandError(
                    "El respaldo es de una versión más nueva. Actualiza Pokebatalla."
                )
            if indice.motor != connection.vendor:
                raise CommandError(
                    f"El respaldo es de {_MOTORES[indice.motor]}, y solo se restaura ahí. Para "
                    "cambiar de base de datos, usa los archivos .dat."
                )
            zip.getinfo(motores.IMPRESCINDIBLE[connection.vendor])
            zip.extractall(destino)  # It keeps every name inside `destino`.
    except deposito.ILEGIBLE:
        raise CommandError(
            f"{respaldo} está dañado o no lo hizo «respaldar». No se ha cambiado nada."
        ) from None
    for ruta in destino.rglob("*"):
        if ruta.is_file():
            ruta.chmod(disco.PRIVADO)
            with ruta.open("r+b") as archivo:
                disco.asentar(archivo)
    return indice.migraciones


def _apartar(ruta: Path, apartados: Path) -> None:
    if ruta.exists():
        ruta.replace(apartados / ruta.name)
