"""Telling the `pokemon.dat` that an upgrade left from one that a person edited.

In a checkout the shipped file is also the server's own, so Git may replace it. Read as a hand
edit, it would undo every change that an admin has made to the catalogue.
"""

import hashlib

from entrenadores import catalogo
from entrenadores.archivos.lectura import CatalogoEscrito
from nucleo.models import EstadoDeArchivo

HUELLA_DE_SERIE = "4f649be2e245d902711a357510e6fb4c"
_CAMPOS = {
    *("especie", "numero", "tipos", "rareza", "evolucion_a", "nivel_evolucion"),
    *("salud_base", "ataque_base", "defensa_base", "velocidad_base"),
}


def la_dejo_una_actualizacion(escrito: CatalogoEscrito) -> bool:
    """It is the shipped one, with tactical sets, and this server has never written any."""
    exportado = EstadoDeArchivo.objects.filter(pk=catalogo.ARCHIVO).values_list("contenido").first()
    return (
        exportado is not None
        and '"especies"' in exportado[0]
        and '"movimientos_tacticos"' not in exportado[0]
        and any(especie.movimientos_tacticos for especie in escrito.especies)
        and huella(escrito) == HUELLA_DE_SERIE
    )


def huella(escrito: CatalogoEscrito) -> str:
    """Of what the classic rules read."""
    movimientos = {m.nombre: (m.nombre, m.tipo, m.poder) for m in escrito.movimientos}
    especies = [
        (e.model_dump_json(include=_CAMPOS), [movimientos.get(m.nombre) for m in e.movimientos])
        for e in escrito.especies
    ]
    tabla = sorted((a, d, f) for a, fila in escrito.tabla.items() for d, f in fila.items())
    return hashlib.sha256(repr((especies, tabla)).encode()).hexdigest()[:32]
