"""What a player's node asks of a battle's."""

from typing import NamedTuple


class Orden(NamedTuple):
    """Answered with a protocol reply, or None for "not here: find the battle and ask again"."""

    entrenador_id: int
    nombre: str  # `ataque`, `cambiar`, `pasar`, `elegir`, `rendirse` or `estado`.
    argumento: str
    turno: int | None
    unica: str | None
    resumen: str  # The digest of `unica`, if there is one.
    acceso: str  # The digest of the sender's token, which the order's write checks.
    # Sent before to a node that died, which may have committed it without answering.
    repetida: bool = False
