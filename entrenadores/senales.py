"""How the apps above hear about trainers, and have their say, without being imported."""

from typing import Any, Literal

from django.dispatch import Signal

# Sent with `entrenador_id` and `ejemplar` before a Pokémon is released or traded. A receiver
# refuses by raising `ErrorDeJuego`.
antes_de_soltar = Signal()

# Sent with `sesion` when a trainer loads a team.
equipo_cargado = Signal()

# Sent with `usuario` and `codigo`, which may be empty, before someone makes their own account. A
# receiver refuses by raising `ErrorDeJuego`.
antes_del_alta = Signal()

# Sent with `entrenador` and `codigo` when someone signs in or up with a group's code.
codigo_presentado = Signal()

# Sent with `usuario` when someone signs in by a name that no account has. A receiver may return
# the present name of the account that had it.
nombre_desconocido = Signal()

# Sent with `entrenador_id`, `antes` and `ahora`, in the transaction that renames an account, for
# whoever stores its name as text. A receiver refuses by raising `ErrorDeJuego`.
renombrado = Signal()

# Sent with `de`, `para` and `via` before one trainer challenges another, makes them an offer or
# joins their room. A receiver refuses by raising `ErrorDeJuego`.
antes_de_contactar = Signal()
Via = Literal["reto", "oferta", "sala"]

# Sent with `de`, the ids in `para`, and `texto`. A receiver refuses by raising `ErrorDeJuego`, or
# returns the ids of those who must not hear it.
antes_de_hablar = Signal()

# Sent with the `ids` of those who seek a rival. A receiver returns the pairs that must not meet.
antes_de_emparejar = Signal()

# Sent with `entrenador_id`. A receiver returns the names of the groups that the trainer may see.
grupos_visibles = Signal()

# Sent with `entrenador_id` and `nombre`, a group's or `mio`. The one receiver returns the group's
# name and a query of its accounts, or refuses by raising `ErrorDeJuego`.
miembros_pedidos = Signal()


def reunir(senal: Signal, **argumentos: Any) -> set[Any]:
    """Send it, and join the collections that its receivers return."""
    return {uno for _, varios in senal.send(None, **argumentos) for uno in varios or ()}
