"""The academy's commands, one module a subject."""

from academia.comandos import analisis, ruta

__all__ = ["analisis", "ruta"]
