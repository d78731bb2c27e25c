"""Tables as CSV and XLSX, in which what users wrote is never taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

Celda = str | float | None
Filas = Iterable[Sequence[Celda]]


def como(formato: str, titulo: str, cabecera: Sequence[str], filas: Filas) -> bytes:
    """A whole file, in `xlsx` or `csv`."""
    if formato == "xlsx":
        return a_xlsx(titulo, cabecera, filas)
    # Without the BOM, Excel takes UTF-8 for Windows-1252.
    return a_csv(cabecera, filas).encode("utf-8-sig")


def a_csv(cabecera: Sequence[str], filas: Filas) -> str:
    texto = io.StringIO()
    csv.writer(texto).writerows([cabecera, *(map(_sin_formula, fila) for fila in filas)])
    return texto.getvalue()


def a_xlsx(titulo: str, cabecera: Sequence[str], filas: Filas) -> bytes:
    from openpyxl import Workbook  # Here, since it brings numpy, which most processes never need.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    libro = Workbook()
    hoja = libro.worksheets[0]
    hoja.title = titulo
    for fila in (cabecera, *filas):
        hoja.append(list(fila))
    for numero, columna in enumerate(hoja.iter_cols(), 1):
        for celda in columna:
            if isinstance(celda.value, str):
                celda.data_type = "s"  # openpyxl makes a formula of what starts with `=`.
        columna[0].font = Font(bold=True)
        ancho = max(len(str(celda.value or "")) for celda in columna)
        hoja.column_dimensions[get_column_letter(numero)].width = ancho + 4
    hoja.freeze_panes = "A2"
    hoja.auto_filter.ref = hoja.dimensions
    contenido = io.BytesIO()
    libro.save(contenido)
    return contenido.getvalue()


def _sin_formula(celda: Celda) -> Celda:
    """CSV has no types, so an apostrophe is the only way to say that a cell is text."""
    return f"'{celda}" if isinstance(celda, str) and celda.startswith(tuple("=+-@")) else celda
