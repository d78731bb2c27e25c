"""Making class lists, and reading them with no database."""

import io
import zipfile

from openpyxl import Workbook

from aulas.matricula import lista


def libro(*hojas, retoque=None):
    """`retoque` gets the last sheet. They are called `Hoja 1`, `Hoja 2`…"""
    nuevo = Workbook()
    for numero, filas in enumerate(hojas, 1):
        hoja = nuevo.create_sheet(f"Hoja {numero}")
        for fila in filas:
            hoja.append(fila)
    if retoque:
        retoque(hoja)
    contenido = io.BytesIO()
    nuevo.save(contenido)
    return contenido.getvalue()


def comprimido(partes):
    archivo = io.BytesIO()
    with zipfile.ZipFile(archivo, "w", zipfile.ZIP_DEFLATED) as paquete:
        for nombre, contenido in partes.items():
            paquete.writestr(nombre, contenido)
    return archivo.getvalue()


def leer(contenido, **correcciones):
    hojas = lista.abrir(contenido.encode() if isinstance(contenido, str) else contenido)
    return lista.leer(hojas, lista.Correcciones(**correcciones))


def dudas(leida):
    de_filas = (renglon.motivo for renglon in leida.renglones if renglon.duda)
    return list(filter(None, [leida.duda_de_hoja, leida.reparto.duda, *de_filas]))


def nombres(contenido):
    """Of a list that raises no doubt and has no problem."""
    leida = leer(contenido)
    assert dudas(leida) == [] and not any(renglon.problema for renglon in leida.renglones)
    return [renglon.nombre for renglon in leida.alumnos]
