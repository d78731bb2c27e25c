"""The academy's commands, one module a subject."""

from academia.comandos import ruta

__all__ = ["ruta"]
