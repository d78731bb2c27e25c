"""How the games hear about a trainer's Pokémon without this app importing them."""

from django.dispatch import Signal

# Sent with `entrenador_id` and `ejemplar` before a Pokémon is released or traded. A receiver
# refuses by raising `ErrorDeJuego`.
antes_de_soltar = Signal()

# Sent with `sesion` when a trainer loads a team.
equipo_cargado = Signal()
