"""The cells of a class list, as it was pasted or saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nucleo.errores import ErrorDeJuego
from nucleo.texto import NoEsTexto, a_texto

MAXIMO_DE_BYTES = 1024 * 1024
MAXIMO_DE_FILAS = 5000
MAXIMO_DE_COLUMNAS = 100
MAXIMO_DE_CELDAS = 60_000  # In one sheet, up to the last one that each row fills.
# Starts a cell that the spreadsheet took for a date. What was typed in it is lost.
FECHA = "\0"
SALIDA = "Guárdalo como XLSX o CSV, o copia los nombres y pégalos."
ENORME = "El archivo es enorme. Copia los nombres y pégalos aquí, o en un libro nuevo."
_SEPARADORES = "\t;,|"
_PROBLEMAS_MOSTRADOS = 20
_SEPARADOR_DECLARADO = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_OTROS_FORMATOS = {
    b"\xd0\xcf\x11\xe0": "de un Excel antiguo (.xls), o tiene contraseña",
    b"%PDF": "un PDF",
    b"{\\rtf": "un documento de texto con formato",
}


class ListaInvalida(ErrorDeJuego):
    def __init__(self, *problemas: str) -> None:
        self.problemas = list(problemas[:_PROBLEMAS_MOSTRADOS])
        if sobran := len(problemas) - len(self.problemas):
            self.problemas.append(f"…y {sobran} más.")
        causas = "".join(f"\n  {problema}" for problema in self.problemas)
        super().__init__("lista_invalida", f"La lista no vale, y no se ha cambiado nada:{causas}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.problemas)


class Fila(NamedTuple):
    numero: int  # As the editor or the spreadsheet shows it.
    celdas: list[str]
    marca: str = ""  # `oculta` or `tachada`.

    def celda(self, puesto: int) -> str:
        return self.celdas[puesto] if puesto < len(self.celdas) else ""

    @property
    def llenas(self) -> list[str]:
        return [celda for celda in self.celdas if celda.strip()]


class Hoja(NamedTuple):
    filas: list[Fila]  # Only those that hold something.
    nombre: str = ""
    separador: str = ""  # Empty for a book's.


def letra(puesto: int) -> str:
    """A column's name in a spreadsheet: 0 is `A`, and 26 is `AA`."""
    return (letra(puesto // 26 - 1) if puesto >= 26 else "") + chr(ord("A") + puesto % 26)


def es_un_libro(contenido: bytes) -> bool:
    """Or else it is text. It raises `ListaInvalida` for what is neither, or is too large."""
    if len(contenido) > MAXIMO_DE_BYTES:
        raise ListaInvalida("Pasa de 1 MB. Deja solo los nombres, o divídela en varias.")
    for firma, formato in _OTROS_FORMATOS.items():
        if contenido.startswith(firma):
            raise ListaInvalida(f"El archivo es {formato}. {SALIDA}")
    return contenido.startswith(b"PK\x03\x04")


def con_algo(filas: Iterable[Fila]) -> list[Fila]:
    llenas, celdas = [], 0
    for fila in filas:
        if not any(map(str.strip, fila.celdas)):
            continue
        if fila.numero > MAXIMO_DE_FILAS:
            raise ListaInvalida(f"Pasa de {MAXIMO_DE_FILAS} filas. Divídela en varias.")
        if any(map(str.strip, fila.celdas[MAXIMO_DE_COLUMNAS:])):
            raise ListaInvalida(
                f"Fila {fila.numero}: tiene más de {MAXIMO_DE_COLUMNAS} columnas. Pon un alumno "
                "en cada fila, y quita las columnas que sobren."
            )
        llenas.append(fila._replace(celdas=fila.celdas[:MAXIMO_DE_COLUMNAS]))
        celdas += max(n for n, celda in enumerate(llenas[-1].celdas, 1) if celda.strip())
        if celdas > MAXIMO_DE_CELDAS:
            raise ListaInvalida(
                f"Pasa de {MAXIMO_DE_CELDAS} celdas. Quita las columnas que sobren, o divídela."
            )
    return llenas


def del_texto(contenido: bytes) -> list[Hoja]:
    """The text, split by each separator that it may have."""
    try:
        texto = a_texto(contenido)
    except NoEsTexto as error:
        raise ListaInvalida(str(error)) from None
    if re.match(r'\s*([<{]|\[\s*["{[\]])', texto):
        raise ListaInvalida(f"El archivo es HTML, XML o JSON, y no una tabla. {SALIDA}")
    if declarado := _SEPARADOR_DECLARADO.match(texto):
        return [_separar("\n" + texto[declarado.end() :], declarado[1])]
    # A text with no tab, split by tabs, is a single column.
    return [_separar(texto, uno) for uno in _SEPARADORES if uno in texto or uno == "\t"]


def _separar(texto: str, separador: str) -> Hoja:
    lector = csv.reader(io.StringIO(texto), delimiter=separador)

    def filas() -> Iterator[Fila]:
        numero = 1
        for celdas in lector:
            yield Fila(numero, celdas)
            numero = lector.line_num + 1

    try:
        return Hoja(con_algo(filas()), separador=separador)
    except csv.Error:
        raise ListaInvalida(
            f"Fila {lector.line_num}: hay una celda enorme, o unas comillas sin cerrar."
        ) from None
