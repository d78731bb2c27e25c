"""Keeping accounts as they were, before an import writes over them."""

from pathlib import Path

from django.conf import settings

from pokebatalla.archivos import disco
from pokebatalla.archivos.cuentas import exportar
from pokebatalla.archivos.respaldo.crear import RESPALDOS, nombre_libre


def guardar(ids: list[int]) -> Path:
    """A `trainers.dat` with these alone."""
    carpeta = settings.DATOS / RESPALDOS
    carpeta.mkdir(0o700, parents=True, exist_ok=True)
    ruta = nombre_libre(carpeta, "antes-de-importar", ".dat")
    with disco.borrador(ruta, disco.PRIVADO) as nueva:
        exportar.escribir(nueva.archivo, ids=sorted(ids))
        nueva.publicar()
    return ruta
