"""Pixel-art duels through the ages."""

import nucleo.alias  # noqa: F401
