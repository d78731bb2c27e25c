"""The academy's commands, one module a subject."""

from academia.comandos import analisis, problemas, ruta

__all__ = ["analisis", "problemas", "ruta"]
