"""Which export of a small file an edit was made on, so that only what was edited changes.

Each export carries a digest of itself as `version`. A database's first goes without, which leaves
the shipped files as they are, and stands for any that an earlier release wrote.
"""

import hashlib
import re
import zlib
from typing import Any

from nucleo.archivos import Ilegible
from nucleo.bd import sql
from nucleo.models import VersionDeArchivo

CONSERVADAS = 100
_VERSION = re.compile("[0-9a-f]{12}")
_CABECERA = b'{\n  "version": "'


def sellar(
    nombre: str, contenido: bytes, recuerdo: bytes, en_disco: bytes, anterior: bytes
) -> bytes:
    """Keep `recuerdo` for this export, and give the export as it goes in the file.

    `anterior` is what was kept for the last one, if any.
    """
    versiones = VersionDeArchivo.objects.filter(archivo=nombre)
    version = hashlib.sha256(contenido).hexdigest()[:12]
    if not versiones.exists() and not en_disco.startswith(_CABECERA):
        _guardar(nombre, "", anterior or recuerdo)
    if _leer(nombre, "") == recuerdo:
        return contenido
    _guardar(nombre, version, recuerdo)
    return _CABECERA + version.encode() + b'",' + contenido.removeprefix(b"{")


def sin_version(documento: Any) -> Any:
    if _version_de(documento):
        return {clave: valor for clave, valor in documento.items() if clave != "version"}
    return documento


def origen_de(nombre: str, documento: Any) -> bytes:
    """The export that this document was opened from. Empty if it was written from scratch."""
    if version := _version_de(documento):
        if contenido := _leer(nombre, version):
            return contenido
        raise Ilegible(
            "Se abrió hace demasiados cambios, antes de una restauración o en otro servidor, y no "
            f"se sabe qué editaste. Abre de nuevo {nombre} y repite el cambio. Para aplicarlo "
            f"entero: importar {nombre}.rechazado"
        )
    return _leer(nombre, "") if isinstance(documento, dict) and "formato" in documento else b""


def _version_de(documento: Any) -> str:
    version = documento.get("version") if isinstance(documento, dict) else None
    return version if isinstance(version, str) and _VERSION.fullmatch(version) else ""


def _leer(nombre: str, version: str) -> bytes:
    guardada = VersionDeArchivo.objects.filter(archivo=nombre, version=version).first()
    return zlib.decompress(guardada.comprimido) if guardada else b""


def _guardar(nombre: str, version: str, contenido: bytes) -> None:
    """On SQLite every turn waits for the write, so all else is done before it."""
    comprimido = zlib.compress(contenido, 1)
    versiones = VersionDeArchivo.objects.filter(archivo=nombre)
    otras = versiones.exclude(version__in=["", version]).order_by("-pk")
    viejas = list(otras.values_list("version", flat=True)[CONSERVADAS - 1 :])

    def guardar() -> None:
        versiones.filter(version__in=[version, *viejas]).delete()
        versiones.create(archivo=nombre, version=version, comprimido=comprimido)

    sql.escribir(guardar, de=[nombre])
