"""What a tournament asks about groups, without importing the app that has them."""

from django.dispatch import Signal

# Sent with `entrenador_id` and `texto` when someone holds a tournament for a group. A receiver
# returns the group's name, or refuses by raising `ErrorDeJuego`.
grupo_pedido = Signal()

# Sent with `entrenador_id` before they name a tournament, which everyone will read. A receiver
# refuses by raising `ErrorDeJuego`.
antes_de_nombrar = Signal()

# Sent with `torneo` and `entrenador_id` before someone joins. A receiver refuses by raising
# `ErrorDeJuego`.
antes_de_inscribir = Signal()

# Sent with `torneo` and `entrenador_id` about someone other than its organiser. A receiver returns
# True to let them run it. It must only read.
puede_dirigir = Signal()

# Sent with a tournament's `organizador`. A receiver returns True for staff and teachers. It must
# only read.
es_del_personal = Signal()

# Sent in an exclusive write, before a tournament's battles start. Its players may have no other
# moment outside a battle.
antes_de_jugar = Signal()
