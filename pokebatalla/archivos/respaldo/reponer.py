"""Restoring a backup. What it replaces is put aside, never deleted."""

import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from pokebatalla.archivos import disco
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.cuentas import revisiones
from pokebatalla.archivos.respaldo import crear, motores
from pokebatalla.archivos.sincronizador import CERROJO_DE_MANDO
from pokebatalla.preparacion import migrar, preparar

_MOTORES = {"sqlite": "SQLite (sin DATABASE_URL)", "postgresql": "PostgreSQL (con DATABASE_URL)"}


def restaurar(respaldo: Path) -> Path | None:
    """Returns the folder with what was there before, if there was anything."""
    datos = CarpetaDeDatos()
    with _con_el_servidor_parado(datos.carpeta):
        apartados = _reponer(respaldo, datos)
        migrar()
        revisiones.saltar()
    preparar()
    if any(apartados.iterdir()):
        return apartados
    apartados.rmdir()
    return None


def _reponer(respaldo: Path, datos: CarpetaDeDatos) -> Path:
    carpeta = datos.carpeta
    with (
        datos.turno(),
        tempfile.TemporaryDirectory(prefix=".respaldo-", dir=carpeta) as temporal,
    ):
        extraido = Path(temporal)
        migraciones = _extraer(respaldo, extraido)
        apartados = crear.nombre_libre(carpeta / crear.RESPALDOS, "antes-de-restaurar")
        apartados.mkdir(0o700, parents=True)
        if connection.vendor == "postgresql" and crear.migraciones_aplicadas():
            crear.respaldar(apartados / "respaldo.zip")
        # The files go first: beside the older database they would be imported, as edits.
        for espejo in datos.espejos:
            _apartar(espejo.ruta, apartados)
        if connection.vendor == "sqlite":
            motores.reponer_sqlite(extraido, apartados)
        else:
            motores.reponer_postgresql(extraido, migraciones)
        for nombre in crear.GUARDADOS:
            if (extraido / nombre).exists():
                _apartar(carpeta / nombre, apartados)
                (extraido / nombre).replace(carpeta / nombre)
    return apartados


@contextmanager
def _con_el_servidor_parado(carpeta: Path) -> Iterator[None]:
    with ExitStack() as pila:
        try:
            for nombre in ("servidor.lock", CERROJO_DE_MANDO):
                pila.enter_context(FileLock(carpeta / nombre, blocking=False))
        except Timeout:
            raise CommandError(
                "El servidor está en marcha. Páralo con «detener», y repite la orden."
            ) from None
        if connection.vendor == "postgresql":
            motores.exigir_postgresql_libre()
        yield


def _extraer(respaldo: Path, destino: Path) -> list[motores.Migracion]:
    """Every checksum is verified here, before anything is touched."""
    if not respaldo.is_file():
        raise CommandError(f"No existe el archivo {respaldo}. Revisa la ruta.")
    try:
        with ZipFile(respaldo) as zip:
            indice = json.loads(zip.read(crear.INDICE))
            migraciones = [(app, nombre) for app, nombre in indice.get("migraciones", ())]
            conocidas = MigrationLoader(None).graph.nodes
            if indice["formato"] > crear.FORMATO or any(m not in conocidas for m in migraciones):
                raise CommandError(
                    "El respaldo es de una versión más nueva. Actualiza Pokebatalla."
                )
            if indice["motor"] != connection.vendor:
                raise CommandError(
                    f"El respaldo es de {_MOTORES[indice['motor']]}, y solo se restaura ahí. Para "
                    "cambiar de base de datos, usa los archivos .dat."
                )
            zip.getinfo(motores.IMPRESCINDIBLE[connection.vendor])
            zip.extractall(destino)  # It keeps every name inside `destino`.
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, AttributeError):
        raise CommandError(
            f"{respaldo} está dañado o no lo hizo «respaldar». No se ha cambiado nada."
        ) from None
    for ruta in destino.rglob("*"):
        if ruta.is_file():
            ruta.chmod(disco.PRIVADO)
            with ruta.open("r+b") as archivo:
                disco.asentar(archivo)
    return migraciones


def _apartar(ruta: Path, apartados: Path) -> None:
    if ruta.exists():
        ruta.replace(apartados / ruta.name)
