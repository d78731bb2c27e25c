"""How the games hear about a trainer's Pokémon without this app importing them."""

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
