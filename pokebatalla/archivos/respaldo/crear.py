"""Making a backup, while people play."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import BaseFileLock, FileLock

from entrenadores.models import Entrenador
from nucleo.models import EstadoDeArchivo
from pokebatalla.archivos import disco
from pokebatalla.archivos.respaldo import deposito, motores
from pokebatalla.carpeta import sena

CERROJO = ".respaldos.lock"
# What the data folder holds that is neither in the database nor made again by itself.
GUARDADOS = ("secreto.key", "imagenes", "tls")
_ESPERA_MAXIMA = 600


def turno() -> BaseFileLock:
    """One backup of a data folder at a time. Reentrant."""
    return FileLock(settings.DATOS / CERROJO, _ESPERA_MAXIMA, is_singleton=True)


def nombre_libre(carpeta: Path, prefijo: str, sufijo: str = "") -> Path:
    base = f"{prefijo}-{datetime.now():%Y%m%d-%H%M%S}"
    ruta, numero = carpeta / f"{base}{sufijo}", 1
    while ruta.exists():
        numero += 1
        ruta = carpeta / f"{base}-{numero}{sufijo}"
    return ruta


def migraciones_aplicadas() -> list[deposito.Migracion]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def hay_datos() -> bool:
    """False for a database whose first start never got as far as loading the files."""
    tablas = connection.introspection.table_names()
    return EstadoDeArchivo._meta.db_table in tablas and EstadoDeArchivo.objects.exists()


def nacimiento() -> datetime:
    """When the database was created, which is also how it is told from any other."""
    creada: datetime = MigrationRecorder(connection).migration_qs.earliest("pk").applied
    return creada


def huella() -> str:
    """It differs after any change that is worth a backup."""
    firmas = [(str(ruta), disco.firma(ruta)) for ruta in _guardados()]
    return hashlib.sha256(repr([motores.resumir(), firmas]).encode()).hexdigest()


def respaldar(destino: Path | None = None, motivo: str = deposito.A_MANO, **notas: str) -> Path:
    """`destino` is a new file or a folder. Nothing is left there unless it has been checked."""
    with turno():
        if destino is None:
            destino = deposito.lugar()
            destino.mkdir(0o700, parents=True, exist_ok=True)
        if destino.is_dir():
            destino = nombre_libre(destino, deposito.PREFIJOS[motivo], ".zip")
        indice = {
            "formato": deposito.FORMATO,
            "fecha": datetime.now(UTC).isoformat(),
            "motor": connection.vendor,
            "motivo": motivo,
            "carpeta": str(settings.DATOS),
            "base": nacimiento().isoformat(),
            "cuentas": Entrenador.objects.count(),
            **notas,
            "migraciones": migraciones_aplicadas(),
        }
        with _taller(destino.parent) as taller:
            _escribir(taller / "nuevo.zip", indice)
            _comprobar(taller / "nuevo.zip")
            (taller / "nuevo.zip").replace(destino)
    return destino


def _escribir(ruta: Path, indice: object) -> None:
    with disco.abrir(ruta, "wb", disco.PRIVADO) as archivo:
        with ZipFile(archivo, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zip:
            zip.writestr(deposito.INDICE, json.dumps(indice, indent=2))
            if connection.vendor == "sqlite":
                motores.copiar_sqlite(zip, ruta.parent)
            else:
                motores.copiar_postgresql(zip)
            # After the database, so that every picture which that copy names is already here.
            for guardado in _guardados():
                with suppress(FileNotFoundError):
                    zip.write(guardado, guardado.relative_to(settings.DATOS))
        disco.asentar(archivo)


def _comprobar(ruta: Path) -> None:
    with suppress(*deposito.ILEGIBLE), ZipFile(ruta) as zip:
        if zip.getinfo(motores.IMPRESCINDIBLE[deposito.abrir(ruta).motor]) and not zip.testzip():
            return
    raise CommandError(f"Lo que se escribe en {ruta.parents[1]} sale dañado. Usa otro disco.")


def _guardados() -> list[Path]:
    raices = (settings.DATOS / nombre for nombre in GUARDADOS)
    return [ruta for raiz in raices for ruta in (raiz, *sorted(raiz.rglob("*"))) if ruta.is_file()]


@contextmanager
def _taller(donde: Path) -> Iterator[Path]:
    """The name is fixed, so the next backup removes what a killed one left."""
    taller = donde / f".respaldo-{sena(settings.DATOS)}"
    shutil.rmtree(taller, ignore_errors=True)
    try:
        taller.mkdir(0o700)
        yield taller
    except (OSError, DatabaseError) as error:
        # A full disk's error names no file, and would be blamed on the data folder.
        if Path(getattr(error, "filename", None) or taller).is_relative_to(taller):
            error.filename = donde  # type: ignore[union-attr]
        raise
    finally:
        shutil.rmtree(taller, ignore_errors=True)
