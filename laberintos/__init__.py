"""Escape-room mazes."""

import nucleo.alias  # noqa: F401
