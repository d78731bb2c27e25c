"""Comparing two accounts of the same facts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator


def cotejar(
    esperados: Iterable[Hashable], hallados: Iterable[Hashable], falta: str, sobra: str
) -> Iterator[str]:
    """A finding for each one that is missing or in excess. Repeats count."""
    cuenta = Counter(esperados)
    cuenta.subtract(hallados)
    for cosa, diferencia in cuenta.items():
        if diferencia:
            partes = cosa if isinstance(cosa, tuple) else (cosa,)
            yield f"{falta if diferencia > 0 else sobra}: {', '.join(map(str, partes))}"
