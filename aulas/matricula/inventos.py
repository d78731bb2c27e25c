"""User names and passwords for those whose list gives none: short, and easy to type on a phone."""

import hashlib
import itertools
import re
from collections.abc import Callable

from aulas.matricula.lista import Estudiante, al_derecho
from nucleo.nombres import plegar

_PARTICULAS = {"d", "da", "de", "del", "di", "dos", "el", "la", "las", "los", "van", "von", "y"}
_CONSONANTES, _VOCALES, _CIFRAS = "bdfglmnrstvz", "aeiou", "23456789"
# Three syllables and two digits: 13 million passwords, against 10 tries every five minutes.
_FORMA_DE_CLAVE = (*(_CONSONANTES, _VOCALES) * 3, _CIFRAS, _CIFRAS)


def usuario(estudiante: Estudiante, libre: Callable[[str], bool]) -> str:
    """A first name and an initial, such as `ana.g`. Everyone sees it, so it holds no surname."""
    palabras = _palabras(al_derecho(estudiante.nombre)) or ["alumno"]
    apellidos, coma, _ = estudiante.nombre.partition(",")
    if estudiante.al_reves and not coma:  # Only the last word is sure to be a first name.
        palabras = [palabras[-1], *palabras[:-1]]
    resto = _palabras(estudiante.apellido or (apellidos if coma else "")) or palabras[1:]
    raiz = palabras[0][:12] + (f".{resto[0][0]}" if resto else "")
    numerados = (f"{raiz}{numero}" for numero in itertools.count(2))
    return next(filter(libre, itertools.chain([raiz] if len(raiz) > 1 else [], numerados)))


def clave(azar: bytes) -> str:
    """Such as `lunare47`. The same `azar` gives the same password."""
    numero, letras = int.from_bytes(hashlib.sha256(azar).digest()), []
    for opciones in _FORMA_DE_CLAVE:
        numero, elegida = divmod(numero, len(opciones))
        letras.append(opciones[elegida])
    return "".join(letras)


def _palabras(nombre: str) -> list[str]:
    return [p for p in re.findall("[a-z]+", plegar(nombre)) if p not in _PARTICULAS]
