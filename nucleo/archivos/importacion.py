"""Importing one document: whole, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DataError, IntegrityError, transaction

from nucleo.archivos.esquema import entero
from nucleo.archivos.formas import buscar
from nucleo.archivos.informe import Informe
from nucleo.archivos.lector import Ilegible, Vacio, interpretar
from nucleo.archivos.registro import Archivo, candidatos, reconocer
from nucleo.bd import sql
from nucleo.nombres import citar, enumerar, limpiar

_MAXIMO_DE_IGNORADOS = 12


def importar_contenido(
    contenido: bytes, informe: Informe | None = None, archivo: Archivo[Any] | None = None
) -> Informe:
    """Import a file's bytes. Without `archivo`, its kind is told from its content."""
    informe = informe or Informe()
    with anotando(informe):
        documento = interpretar(contenido)
        importar(archivo or reconocer(documento), documento, informe)
    return informe


def abrir(contenido: bytes, nombre: str) -> tuple[Archivo[Any], Any]:
    """A file's kind and its document. Only an empty log, which has no content, goes by `nombre`."""
    try:
        documento = interpretar(contenido)
    except Vacio:
        if not nombre.lower().endswith(".log"):
            raise
        documento = {"hechos" if nombre.lower().endswith("progreso.log") else "batallas": []}
    return reconocer(documento), documento


def importar(
    archivo: Archivo[Any],
    documento: Any,
    informe: Informe,
    al_guardar: Callable[[], object] | None = None,
) -> Informe:
    """`al_guardar` runs in the same transaction, if that is going to commit."""
    informe.archivo = archivo.nombre
    with anotando(informe):
        _exigir_que_sea(archivo, documento)
        leido = archivo.leer(documento, informe)
        with sql.transaccion(larga=True):
            archivo.aplicar(leido, informe)
            if not informe.aceptado or (informe.simular and not informe.encadenado):
                transaction.set_rollback(True)
            elif al_guardar:
                al_guardar()
    if ignorados := [citar(clave) for clave in sorted(informe.ignorados)]:
        if len(ignorados) > _MAXIMO_DE_IGNORADOS:
            ignorados[_MAXIMO_DE_IGNORADOS:] = ["otros"]
        informe.aviso("", f"Campos que el juego no usa, y se ignoran: {enumerar(ignorados)}.")
    return informe


@contextmanager
def anotando(informe: Informe) -> Iterator[None]:
    """Turn an unreadable file into a refused report."""
    try:
        yield
    except Ilegible as error:
        informe.ilegible = True
        informe.problema("", *error.args)
    except (IntegrityError, DataError) as error:  # It got past validation, and was rolled back.
        informe.ilegible = True
        causa = str(error).partition("\n")[0]  # The next lines quote the row.
        informe.problema("", f"La base de datos no admite estos datos: {limpiar(causa)}")


def _exigir_que_sea(archivo: Archivo[Any], documento: Any) -> None:
    posibles = candidatos(documento)
    if archivo.nombre not in (posible.nombre for posible in posibles):
        parecido = f", sino de {posibles[0].nombre}" if posibles else ""
        raise Ilegible(f"Su contenido no es el de {archivo.nombre}{parecido}.")
    if (escrito := buscar(documento, "formato")) is None:
        return
    try:
        formato = entero(escrito)
    except ValueError as error:
        raise Ilegible(f"formato: {error}.") from None
    if not 1 <= formato <= archivo.formato:
        raise Ilegible(
            f"Es del formato {formato}, y esta versión del juego lee hasta el {archivo.formato}. "
            "Actualiza Pokebatalla."
        )
