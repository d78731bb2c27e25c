"""How the apps above hear about battles, without this app importing them."""

from django.dispatch import Signal

# Sent once for each battle, inside the transaction that settles it, with `acta` (a
# `BatallaGuardada`, whose `proposito` says what it was started for), `cierre` and `liquidacion`.
# What a receiver writes commits with the settlement, or not at all. It must be brief.
batalla_liquidada = Signal()

# Sent with `entrenador_id` before a battle whose purpose gives way to tournaments. A receiver that
# would soon have to void it refuses by raising `ErrorDeJuego`.
antes_de_una_que_cede = Signal()
