from academia.models.problemas import Respuesta
from academia.models.ruta import DiaDeRuta, IntentoDeRuta, SemanaDeRuta

ARCHIVO = "academia.dat"

__all__ = ["ARCHIVO", "DiaDeRuta", "IntentoDeRuta", "Respuesta", "SemanaDeRuta"]
