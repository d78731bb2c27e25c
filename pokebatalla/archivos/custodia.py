"""Which folder holds the files. With PostgreSQL, several machines' folders share one database."""

import socket
from pathlib import Path

from django.db import connection

from nucleo.bd import sql
from nucleo.models import Custodia, EstadoDeArchivo
from pokebatalla.archivos.espejo import Espejo
from pokebatalla.carpeta import secreto


def en_otro_lugar(carpeta: Path) -> str:
    """Where the files are kept, if it is not this folder. The first folder to ask gets them."""
    if connection.vendor == "sqlite":
        return ""
    propia = _propia(carpeta)
    custodia, _ = Custodia.objects.get_or_create(pk=1, defaults=propia)
    return "" if custodia.carpeta == propia["carpeta"] else custodia.lugar


def trasladar(carpeta: Path, espejos: list[Espejo]) -> None:
    """Make this folder the holder. Files that were in it are out of date, and are put aside."""
    for espejo in espejos:
        if espejo.ruta.exists():
            espejo.ruta.replace(espejo.ruta.with_name(f"{espejo.nombre}.anterior"))
    with sql.transaccion():
        Custodia.objects.update(**_propia(carpeta))
        EstadoDeArchivo.objects.update(firma="", firma_prevista="")


def _propia(carpeta: Path) -> dict[str, str]:
    return {
        "carpeta": secreto(carpeta / "carpeta.id"),
        "lugar": f"{socket.gethostname()}:{carpeta}",
    }
