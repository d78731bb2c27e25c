"""The server's luck: packs, deals and the seeds of battles and duels. Never secrets."""

import os
from collections import Counter
from random import Random, SystemRandom

# Only the tests set it. Every process that they start inherits it.
VARIABLE = "SEMILLA_DE_PRUEBAS"
SORTEOS: Counter[tuple[str, ...]] = Counter()


def para(*jugadores: str) -> Random:
    """Dice for one draw. In a test, these players' draws do not depend on anyone else's."""
    semilla = os.environ.get(VARIABLE)
    if semilla is None:
        return SystemRandom()
    SORTEOS[jugadores] += 1
    return Random(repr((semilla, jugadores, SORTEOS[jugadores])))


def semilla(azar: Random) -> str:
    return azar.randbytes(16).hex()
