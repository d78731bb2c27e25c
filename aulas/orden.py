"""The order of a class register."""

import unicodedata

from nucleo.nombres import plegar

# After every letter, so that `Ñúñez` follows `Nuzzo` and comes before `Ochoa`.
_ENE = "n~"
_SIN_SIGNOS = str.maketrans("-", " ", "'’")


def por_apellidos(nombre: str, apellidos: str = "") -> tuple[bool, str, str]:
    """A sort key. A name whose surnames are not known goes as it is written, and no name last."""
    return not nombre, alfabetico(apellidos or nombre.partition(",")[0]), alfabetico(nombre)


def alfabetico(texto: str) -> str:
    """A sort key for Spanish: case, accents and hyphens do not count, and `ñ` is a letter."""
    texto = unicodedata.normalize("NFC", texto).lower().replace("ñ", _ENE)
    return plegar(texto.translate(_SIN_SIGNOS))


def apellidos_tras_corregir(antes: str, apellidos: str, ahora: str) -> str:
    """The surnames in the name `ahora`, which corrects `antes`. Empty if they cannot be told."""
    if "," in ahora:
        return ahora.partition(",")[0].strip()
    if not apellidos:
        return ""
    if (desde := ahora.rfind(apellidos)) > 0:  # What was added after them is a surname too.
        return ahora[desde:]
    palabras, cuantos = ahora.split(), len(apellidos.split())
    if antes.endswith(apellidos):
        return " ".join(palabras[len(antes.split()) - cuantos :])
    return " ".join(palabras[:cuantos])
