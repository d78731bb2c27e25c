"""A bot as the workshop keeps it: a few text files, of which `bot.py` is the main one. Pure."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar
from taller.fuente import Bot

PRINCIPAL = "bot.py"
MAXIMO_DE_KB = 100
MAXIMO_DE_ARCHIVOS = 20
LARGO_DE_NOMBRE = 60
PRIMER_BOT = """\
# El juego llama a elegir cada vez que te toca decidir.
# «vista» es un diccionario con todo lo que ves de la batalla.
def elegir(vista):
    acciones = vista["acciones"]  # Lo que puedes responder ahora.
    return acciones[-1]  # Lo último de la lista.
"""
_PARTE = r"\w(?:[\w .()-]*[\w)])?"
_NOMBRE = re.compile(rf"{_PARTE}(?:/{_PARTE})*")
_NO_GUARDABLE = re.compile("[\0\ud800-\udfff]")


def nombre_valido(nombre: str) -> bool:
    return len(nombre) <= LARGO_DE_NOMBRE and bool(_NOMBRE.fullmatch(nombre))


def peso(archivos: Mapping[str, str]) -> int:
    return sum(len(texto.encode(errors="replace")) for texto in archivos.values())


def validar(archivos: Mapping[str, str]) -> None:
    if problema := _problema(archivos):
        raise ErrorDeJuego("bot_invalido", problema, 422)


def bot(nombre: str, archivos: Mapping[str, str]) -> Bot:
    return Bot(nombre, PRINCIPAL, {ruta: texto.encode() for ruta, texto in archivos.items()})


def _problema(archivos: Mapping[str, str]) -> str:
    if len(archivos) > MAXIMO_DE_ARCHIVOS or peso(archivos) > MAXIMO_DE_KB * 1000:
        return (
            f"Un bot tiene hasta {MAXIMO_DE_ARCHIVOS} archivos y {MAXIMO_DE_KB} KB en total. "
            "Quita lo que no use."
        )
    if PRINCIPAL not in archivos:
        return f"Falta {PRINCIPAL}, que es el archivo por el que empieza el bot."
    # Windows and macOS would take two names that differ only in case for one.
    usados = {str(carpeta).lower() for n in archivos for carpeta in PurePosixPath(n).parents}
    for nombre, texto in archivos.items():
        if not nombre_valido(nombre):
            return (
                f"Un archivo no puede llamarse {citar(nombre)}. Usa hasta {LARGO_DE_NOMBRE} "
                "letras, cifras, puntos y guiones."
            )
        if nombre.lower() in usados:
            return f"Ya hay un archivo o una carpeta que se llama {citar(nombre)}. Usa otro nombre."
        if _NO_GUARDABLE.search(texto):
            return (
                f"{citar(nombre)} tiene caracteres que no son texto. Quita lo último que pegaste."
            )
        usados.add(nombre.lower())
    return ""
