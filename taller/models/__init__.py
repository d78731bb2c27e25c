from taller.models.borradores import ARCHIVO, Borrador, Version
from taller.models.pruebas import BatallaDePrueba, Prueba

__all__ = ["ARCHIVO", "BatallaDePrueba", "Borrador", "Prueba", "Version"]
