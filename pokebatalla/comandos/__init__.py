"""The commands that span apps."""

from pokebatalla.comandos import cuenta, general

__all__ = ["cuenta", "general"]
