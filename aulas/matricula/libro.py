"""The cells of an XLSX book. Only the process that `lista` starts for a book imports this."""

import io
import warnings
import zipfile
from collections import defaultdict
from datetime import date, time, timedelta
from typing import Any

import openpyxl

from aulas.matricula import tabla
from aulas.matricula.tabla import Fila, Hoja, ListaInvalida

MAXIMO_DESCOMPRIMIDO = 10 * tabla.MAXIMO_DE_BYTES
# Of XML, in the whole book. They are what takes time to read, and a filled cell has two.
_MAXIMO_DE_ELEMENTOS = 150_000


def hojas(contenido: bytes) -> list[Hoja]:
    try:
        with zipfile.ZipFile(io.BytesIO(contenido)) as paquete:
            if sum(parte.file_size for parte in paquete.infolist()) > MAXIMO_DESCOMPRIMIDO:
                raise ListaInvalida(tabla.ENORME)
            partes = (paquete.read(parte) for parte in paquete.infolist())
            if sum(p.count(b"<") - p.count(b"</") for p in partes) > _MAXIMO_DE_ELEMENTOS:
                raise ListaInvalida(tabla.ENORME)
        # Not in read-only mode, which does not tell which rows are hidden.
        with warnings.catch_warnings(action="ignore"):  # About styles and the like, in English.
            libro = openpyxl.load_workbook(io.BytesIO(contenido), data_only=True, keep_links=False)
        leidas = [_hoja(hoja) for hoja in libro.worksheets if hoja.sheet_state == "visible"]
    except (ListaInvalida, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever a damaged or foreign archive causes.
        raise ListaInvalida(f"El archivo no es un XLSX, o está dañado. {tabla.SALIDA}") from None
    # As if it were saved as text. A book stores a repeated text once, however many cells show it.
    celdas = (celda for hoja in leidas for fila in hoja.filas for celda in fila.celdas)
    if sum(len(celda) + 1 for celda in celdas) > tabla.MAXIMO_DE_BYTES:
        raise ListaInvalida(tabla.ENORME)
    return leidas


def _hoja(hoja: Any) -> Hoja:
    escritas: dict[int, dict[int, Any]] = defaultdict(dict)
    # `iter_rows` would create every empty cell up to the last one that has a format.
    for (numero, columna), celda in hoja._cells.items():
        if celda.value is not None and columna <= tabla.MAXIMO_DE_COLUMNAS:
            escritas[numero][columna] = celda

    def fila(numero: int, celdas: dict[int, Any]) -> Fila:
        textos = [_texto(celdas[n]) if n in celdas else "" for n in range(1, max(celdas) + 1)]
        if hoja.row_dimensions[numero].hidden:
            return Fila(numero, textos, "oculta")
        tachada = any(celda.data_type == "s" and celda.font.strike for celda in celdas.values())
        return Fila(numero, textos, "tachada" if tachada else "")

    return Hoja(tabla.con_algo(fila(*par) for par in sorted(escritas.items())), hoja.title)


def _texto(celda: Any) -> str:
    """What the spreadsheet shows: 42 in a cell with the format `0000` is `0042`."""
    valor = celda.value
    if isinstance(valor, date | time | timedelta):
        return f"{tabla.FECHA}{valor}".removesuffix(" 00:00:00")
    if type(valor) in (int, float) and valor == int(valor):
        ceros = len(celda.number_format) if set(celda.number_format) == {"0"} else 1
        return f"{int(valor):0{ceros}}"
    return str(valor)
