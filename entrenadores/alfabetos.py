"""Telling when a name could pass for another. Pure."""

import re
import unicodedata

from nucleo.nombres import plegar

# By the first word of a character's Unicode name. Japanese and Korean mix their scripts by nature.
_NOMBRES = {
    "LATIN": "latino",
    "CYRILLIC": "cirílico",
    "GREEK": "griego",
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL"), "de Asia oriental"),
}
# Each group is one shape: as a Latin letter, a Cyrillic one and a Greek one (`-` if there is
# none), and then any rarer Latin letters that are drawn alike.
_FORMAS = (
    "AАΑ BВΒ CС- EЕΕ HНΗ IІΙ JЈ- KКΚ MМΜ N-Ν OОΟ PРΡ SЅ- TТΤ XХΧ YУΥ Z-Ζ "
    "aаαɑ cс-ᴄ dԁ- eе- g--ɡ hһ- iіιıɩ jј-ȷ kкκĸ lӏ-ǀ oоοᴏ pрρ qԛ- sѕ-ꜱ u-υᴜ vѵνᴠ wԝ-ᴡ "
    "xхχ yуγ z--ᴢ"
)
_COMO = [
    str.maketrans(
        {
            letra: forma[n]
            for forma in _FORMAS.split()
            for letra in forma
            if "-" not in (letra, forma[n])
        }
    )
    for n in range(3)
]


def de(nombre: str) -> list[str]:
    """The alphabets that a name is written in, by their Spanish names."""
    letras = (letra for letra in plegar(nombre) if letra not in "0123456789_.-")
    claves = (re.split("[ -]", unicodedata.name(letra, "?"))[0] for letra in letras)
    return list(dict.fromkeys(_NOMBRES.get(clave, clave.lower()) for clave in claves))


def gemelos(nombre: str) -> set[str]:
    """Other folded names that look like it. A name keeps to one alphabet, so there are few."""
    sin_componer = unicodedata.normalize("NFKD", nombre)
    escritos = [sin_componer.translate(tabla) for tabla in _COMO]
    escritos.append(escritos[0].replace("I", "l"))
    escritos += [plegar(nombre).translate(tabla) for tabla in _COMO]
    return set(map(plegar, escritos)) - {plegar(nombre)}
