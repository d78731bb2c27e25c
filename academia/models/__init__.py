from academia.models.analisis import Analisis, EsperaDeAnalisis
from academia.models.problemas import Respuesta
from academia.models.ruta import DiaDeRuta, IntentoDeRuta, SemanaDeRuta

ARCHIVO = "academia.dat"

__all__ = [
    "ARCHIVO",
    "Analisis",
    "DiaDeRuta",
    "EsperaDeAnalisis",
    "IntentoDeRuta",
    "Respuesta",
    "SemanaDeRuta",
]
