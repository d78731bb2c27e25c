"""How the apps above hear about battles, without this app importing them."""

from django.dispatch import Signal

# Sent once for each battle, inside the transaction that settles it, with `acta` (a
# `BatallaGuardada`, whose `proposito` says what it was started for), `cierre` and `liquidacion`.
# What a receiver writes commits with the settlement, or not at all. It must be brief.
batalla_liquidada = Signal()
