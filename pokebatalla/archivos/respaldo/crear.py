"""Making a backup, while people play."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from pokebatalla.archivos import disco
from pokebatalla.archivos.respaldo import motores

FORMATO = 1
INDICE = "respaldo.json"
RESPALDOS = "respaldos"
# What the data folder holds that is neither in the database nor made again by itself.
GUARDADOS = ("secreto.key", "imagenes", "tls")


def nombre_libre(carpeta: Path, prefijo: str, sufijo: str = "") -> Path:
    base = f"{prefijo}-{datetime.now():%Y%m%d-%H%M%S}"
    ruta, numero = carpeta / f"{base}{sufijo}", 1
    while ruta.exists():
        numero += 1
        ruta = carpeta / f"{base}-{numero}{sufijo}"
    return ruta


def migraciones_aplicadas() -> list[motores.Migracion]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def respaldar(destino: Path) -> None:
    indice = {
        "formato": FORMATO,
        "fecha": datetime.now(UTC).isoformat(timespec="seconds"),
        "motor": connection.vendor,
        "migraciones": migraciones_aplicadas(),
    }
    with disco.borrador(destino, disco.PRIVADO) as nuevo:
        with ZipFile(nuevo.archivo, "w", ZIP_DEFLATED, strict_timestamps=False) as zip:
            zip.writestr(INDICE, json.dumps(indice, indent=2))
            if connection.vendor == "sqlite":
                motores.copiar_sqlite(zip, destino.parent)
            else:
                motores.copiar_postgresql(zip)
            # After the database, so that every picture which that copy names is already here.
            for raiz in (settings.DATOS / nombre for nombre in GUARDADOS):
                for ruta in (raiz, *sorted(raiz.rglob("*"))):
                    if ruta.is_file():
                        with suppress(FileNotFoundError):
                            zip.write(ruta, ruta.relative_to(settings.DATOS))
        nuevo.publicar()
