"""The academy's part in each node. Importing a `Servicio` enrols it."""

from academia.repaso.avisos import AvisosDeAnalisis

__all__ = ["AvisosDeAnalisis"]
