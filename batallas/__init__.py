"""Rooms, battles, and the nodes that run them."""

import nucleo.alias  # noqa: F401
