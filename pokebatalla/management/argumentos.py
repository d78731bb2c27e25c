"""Command-line arguments, with their mistakes explained in Spanish."""

import argparse
from collections.abc import Callable

_TRADUCCIONES = {
    "usage: ": "uso: ",
    "options": "opciones",
    "positional arguments": "argumentos",
    "show this help message and exit": "Muestra esta ayuda.",
    "unrecognized arguments: %s": "no se entiende: %s",
    "the following arguments are required: %s": "falta: %s",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
    "expected one argument": "necesita un valor",
    "invalid %(type)s value: %(value)r": "%(value)r no es un valor válido",
    "invalid choice: %(value)r (choose from %(choices)s)": "%(value)r no vale; elige: %(choices)s",
    "ambiguous option: %(option)s could match %(matches)s": "%(option)s puede ser: %(matches)s",
}


def traducir_argparse() -> None:
    """Python ships no translations for argparse, which looks each text up through this name."""
    vars(argparse)["_"] = lambda texto: _TRADUCCIONES.get(texto, texto)


def entero_entre(minimo: int, maximo: int) -> Callable[[str], int]:
    def leer(texto: str) -> int:
        if not (texto.isascii() and texto.isdigit() and minimo <= int(texto) <= maximo):
            raise argparse.ArgumentTypeError(
                f"debe ser un entero de {minimo} a {maximo}, no «{texto}»"
            )
        return int(texto)

    return leer
