"""User names and passwords for those whose list gives none: short, and easy to type on a phone."""

import hashlib
import itertools
import re
from collections.abc import Callable, Iterator
from random import Random

from django.utils.crypto import salted_hmac

from nucleo.nombres import plegar

# None has an accent, or is a person's name or a playground insult.
_PALABRAS = (
    *("abeja", "acorde", "alce", "anis", "antena", "arce", "ardilla", "arpa", "atlas", "avena"),
    *("barco", "bici", "bisonte", "bosque", "brote", "cacao", "cactus", "canela", "canoa"),
    *("castor", "cebra", "cedro", "cereza", "cisne", "cohete", "cometa", "cuarzo", "dado", "duna"),
    *("eclipse", "erizo", "faro", "flamenco", "gacela", "galaxia", "gaviota", "glaciar", "grillo"),
    *("guepardo", "isla", "jaguar", "jirafa", "kayak", "kiwi", "koala", "lince", "mango"),
    *("mapache", "menta", "meteoro", "nube", "nutria", "oasis", "panda", "pantera", "piano"),
    *("pincel", "pirata", "planeta", "prisma", "pulpo", "puma", "radar", "rayo", "reno", "robot"),
    *("sauce", "selva", "tambor", "tigre", "topacio", "tornado", "tren", "trigo", "trueno"),
    *("turbo", "velero", "viento", "yoyo", "zafiro"),
)
_INTENTOS_POR_CIFRA = 20
_CONSONANTES, _VOCALES, _CIFRAS = "bdfglmnrstvz", "aeiou", "23456789"
# Three syllables and two digits: 13 million passwords, against 10 tries every five minutes.
_FORMA_DE_CLAVE = (*(_CONSONANTES, _VOCALES) * 3, _CIFRAS, _CIFRAS)


def usuario(nombre: str, libre: Callable[[str], bool]) -> str:
    """Such as `koala42`, with no part of `nombre`. A preview and its enrolment get the same one."""
    partes = re.findall("[a-z]{2,}", plegar(nombre))
    palabras = [p for p in _PALABRAS if not any(parte in p for parte in partes)] or ["x"]
    return next(filter(libre, _candidatos(nombre, palabras)))


def clave(azar: bytes) -> str:
    """Such as `lunare47`. The same `azar` gives the same password."""
    numero, letras = int.from_bytes(hashlib.sha256(azar).digest()), []
    for opciones in _FORMA_DE_CLAVE:
        numero, elegida = divmod(numero, len(opciones))
        letras.append(opciones[elegida])
    return "".join(letras)


def _candidatos(nombre: str, palabras: list[str]) -> Iterator[str]:
    # Keyed, so that nobody can work out which user name a classmate was given.
    azar = Random(salted_hmac(__name__, nombre, algorithm="sha256").digest())
    for intento in itertools.count():
        cifras = "".join(azar.choices(_CIFRAS, k=2 + intento // _INTENTOS_POR_CIFRA))
        if "69" not in cifras:
            yield azar.choice(palabras) + cifras
