"""The cells of a class list, as it was pasted or saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from nucleo.errores import ErrorDeJuego
from nucleo.texto import NoEsTexto, a_texto

MAXIMO_DE_BYTES = 1024 * 1024
MAXIMO_DESCOMPRIMIDO = 10 * MAXIMO_DE_BYTES
MAXIMO_DE_FILAS = 5000
MAXIMO_DE_COLUMNAS = 100
SEPARADORES = "\t;,|"
_PROBLEMAS_MOSTRADOS = 20
_SEPARADOR_DECLARADO = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_OTROS_FORMATOS = {
    b"\xd0\xcf\x11\xe0": "de un Excel antiguo (.xls), o tiene contraseña",
    b"%PDF": "un PDF",
    b"{\\rtf": "un documento de texto con formato",
}
_SALIDA = "Guárdalo como XLSX o CSV, o copia los nombres y pégalos."


class ListaInvalida(ErrorDeJuego):
    def __init__(self, *problemas: str) -> None:
        self.problemas = list(problemas[:_PROBLEMAS_MOSTRADOS])
        if sobran := len(problemas) - len(self.problemas):
            self.problemas.append(f"…y {sobran} más.")
        causas = "".join(f"\n  {problema}" for problema in self.problemas)
        super().__init__("lista_invalida", f"La lista no vale, y no se ha cambiado nada:{causas}")


class Fecha(str):
    """A cell that the spreadsheet took for a date. What was typed in it is lost."""


class Fila(NamedTuple):
    numero: int  # As the editor or the spreadsheet shows it.
    celdas: list[str]


def lecturas(contenido: bytes) -> list[list[Fila]]:
    """The tables that a file may be: one for each sheet, or for each separator of a text."""
    if len(contenido) > MAXIMO_DE_BYTES:
        raise ListaInvalida("Pasa de 1 MB. Deja solo los nombres, o divídela en varias.")
    for firma, formato in _OTROS_FORMATOS.items():
        if contenido.startswith(firma):
            raise ListaInvalida(f"El archivo es {formato}. {_SALIDA}")
    return _hojas(contenido) if es_un_libro(contenido) else _del_texto(contenido)


def es_un_libro(contenido: bytes) -> bool:
    return contenido.startswith(b"PK\x03\x04")


def _del_texto(contenido: bytes) -> list[list[Fila]]:
    try:
        texto = a_texto(contenido)
    except NoEsTexto as error:
        raise ListaInvalida(str(error)) from None
    if texto.lstrip()[:1] in ("<", "{", "["):
        raise ListaInvalida(f"El archivo es HTML, XML o JSON, y no una tabla. {_SALIDA}")
    if declarado := _SEPARADOR_DECLARADO.match(texto):
        return [_separar("\n" + texto[declarado.end() :], declarado[1])]
    presentes = [separador for separador in SEPARADORES if separador in texto]
    return [_separar(texto, separador) for separador in presentes or SEPARADORES[0]]


def _separar(texto: str, separador: str) -> list[Fila]:
    lector = csv.reader(io.StringIO(texto), delimiter=separador)

    def filas() -> Iterator[Fila]:
        numero = 1
        for celdas in lector:
            yield Fila(numero, celdas)
            numero = lector.line_num + 1

    try:
        return _con_algo(filas())
    except csv.Error:
        raise ListaInvalida(
            f"Fila {lector.line_num}: hay una celda enorme, o unas comillas sin cerrar."
        ) from None


def _hojas(contenido: bytes) -> list[list[Fila]]:
    import openpyxl  # Here, since it brings numpy, which most processes never need.

    try:
        with zipfile.ZipFile(io.BytesIO(contenido)) as paquete:
            if sum(parte.file_size for parte in paquete.infolist()) > MAXIMO_DESCOMPRIMIDO:
                raise ListaInvalida("El libro es enorme. Copia los nombres a uno nuevo.")
        with (
            warnings.catch_warnings(action="ignore"),  # About styles and the like, in English.
            closing(openpyxl.load_workbook(io.BytesIO(contenido), True, data_only=True)) as libro,
        ):
            return [_leer_hoja(hoja) for hoja in libro.worksheets if hoja.sheet_state == "visible"]
    except ListaInvalida:
        raise
    except Exception:  # openpyxl lets through whatever a damaged or foreign archive causes.
        raise ListaInvalida(f"El archivo no es un XLSX, o está dañado. {_SALIDA}") from None


def _leer_hoja(hoja: Any) -> list[Fila]:
    hoja.reset_dimensions()  # Some programs declare a wrong size.
    filas = hoja.iter_rows(max_row=MAXIMO_DE_FILAS + 1, max_col=MAXIMO_DE_COLUMNAS)
    return _con_algo(Fila(n, list(map(_texto, celdas))) for n, celdas in enumerate(filas, 1))


def _texto(celda: Any) -> str:
    """What the spreadsheet shows: 42 in a cell with the format `0000` is `0042`."""
    valor = celda.value
    if isinstance(valor, date | time | timedelta):
        return Fecha(valor)
    if type(valor) in (int, float) and valor == int(valor):
        ceros = len(celda.number_format) if set(celda.number_format) == {"0"} else 1
        return f"{int(valor):0{ceros}}"
    return "" if valor is None else str(valor)


def _con_algo(filas: Iterable[Fila]) -> list[Fila]:
    """The rows that hold something, without their empty last cells."""
    llenas = []
    for fila in filas:
        while fila.celdas and not fila.celdas[-1].strip():
            fila.celdas.pop()
        if fila.celdas and fila.numero > MAXIMO_DE_FILAS:
            raise ListaInvalida(f"Pasa de {MAXIMO_DE_FILAS} filas. Divídela en varias.")
        if len(fila.celdas) > MAXIMO_DE_COLUMNAS:
            raise ListaInvalida(
                f"Fila {fila.numero}: tiene más de {MAXIMO_DE_COLUMNAS} columnas. Pon un alumno "
                "en cada fila."
            )
        if fila.celdas:
            llenas.append(fila)
    return llenas
