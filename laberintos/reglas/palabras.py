"""Telling which room, item or maze a player means."""

import unicodedata
from collections.abc import Callable, Iterable

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, plegar

# Stands in for `ñ` while accents are dropped: a letter with nothing to drop.
_ENE = str.maketrans("ñÑ", "ŋŋ")


def clave_de(nombre: str) -> str:
    """The same for two spellings of one name. Case and accents do not count, but `ñ` does."""
    return plegar(_con_ene(nombre))


def elegir(escrito: str, nombres: Iterable[str]) -> str | None:
    """The one name that `escrito` picks out: whole, by some of its words, or by how they start.

    An `n` stands for an `ñ` if no name fits as it was typed.
    """
    unicos = list(dict.fromkeys(nombres))
    clave, buscadas = clave_de(escrito), _palabras(_con_ene(escrito))
    enteras: list[Callable[[str], bool]] = [
        lambda nombre: plegar(nombre) == clave,
        lambda nombre: bool(buscadas) and _palabras(nombre) == buscadas,
        lambda nombre: bool(buscadas) and set(buscadas) <= set(_palabras(nombre)),
    ]
    empezadas = [lambda nombre: bool(buscadas) and _empiezan(buscadas, _palabras(nombre))]
    for hallados in (
        [nombre for nombre in unicos if encaja(leer(nombre))]
        for pruebas in (enteras, empezadas)
        for leer in (_con_ene, str)
        for encaja in pruebas
    ):
        if len(hallados) > 1:
            raise ErrorDeJuego(
                "nombre_ambiguo",
                f"{citar(escrito)} puede ser {enumerar(hallados, 'o')}. Escribe algo más.",
            )
        if hallados:
            return hallados[0]
    return None


def _con_ene(texto: str) -> str:
    return unicodedata.normalize("NFC", texto).translate(_ENE)


def _palabras(texto: str) -> list[str]:
    """Without what goes in front in speech: `ir a la cocina`, `usar el martillo`."""
    palabras = [palabra for palabra in identificador(texto).split("_") if palabra]
    while len(palabras) > 1 and palabras[0] in ("a", "al", "el", "la", "los", "las", "un", "una"):
        del palabras[0]
    return palabras


def _empiezan(buscadas: list[str], palabras: list[str]) -> bool:
    # Three letters at least, and never a number: `1` must not lead to room 12.
    return all(
        buscada in palabras
        or (
            len(buscada) >= 3 and buscada.isalpha() and any(p.startswith(buscada) for p in palabras)
        )
        for buscada in buscadas
    )
