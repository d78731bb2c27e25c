from academia.models.problemas import Respuesta

ARCHIVO = "academia.dat"

__all__ = ["ARCHIVO", "Respuesta"]
