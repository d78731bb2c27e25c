"""Telling which room, item or maze a player means."""

from collections.abc import Iterable

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, plegar


def elegir(escrito: str, nombres: Iterable[str]) -> str | None:
    """The one name that `escrito` picks out: whole, by some of its words, or by how they start."""
    unicos = list(dict.fromkeys(nombres))
    buscadas = _palabras(escrito)
    for hallados in (
        [nombre for nombre in unicos if plegar(nombre) == plegar(escrito)],
        [nombre for nombre in unicos if buscadas and _palabras(nombre) == buscadas],
        [nombre for nombre in unicos if buscadas and set(buscadas) <= set(_palabras(nombre))],
        [nombre for nombre in unicos if buscadas and _empiezan(buscadas, _palabras(nombre))],
    ):
        if len(hallados) > 1:
            raise ErrorDeJuego(
                "nombre_ambiguo",
                f"{citar(escrito)} puede ser {enumerar(hallados, 'o')}. Escribe algo más.",
            )
        if hallados:
            return hallados[0]
    return None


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
