"""The job queue, whose jobs here are backups."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID
from zipfile import BadZipFile, ZipFile

from pokebatalla.caos.auditoria.evidencia import Evidencia


def hechos_una_vez(evidencia: Evidencia) -> Iterator[str]:
    estados = {str(UUID(str(fila["id"]))): fila["status"] for fila in evidencia.base.trabajos}
    encargados = evidencia.testimonios.trabajos
    for id in dict.fromkeys([*encargados, *estados]):
        if estados.get(id) != "SUCCESSFUL":
            yield f"El trabajo {id} no se terminó: {estados.get(id, 'no consta')}."
    hechos = defaultdict(list)
    for ruta in sorted(evidencia.carpeta.glob("respaldos/*.zip")):
        try:
            with ZipFile(ruta) as zip:
                if zip.testzip():
                    raise BadZipFile
                hechos[json.loads(zip.read("respaldo.json")).get("trabajo")].append(ruta.name)
        except (BadZipFile, zlib.error, KeyError):
            yield f"El respaldo {ruta.name} está dañado."
    for id in estados:
        if len(hechos[id]) > 1:
            yield f"El trabajo {id} hizo varios respaldos: {', '.join(hechos[id])}."
    if encargados and not hechos[encargados[-1]]:  # The earlier ones may have been thinned out.
        yield f"El trabajo {encargados[-1]} no dejó su respaldo."
