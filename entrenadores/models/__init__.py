from entrenadores.models.catalogo import (
    Aprendizaje,
    AprendizajeTactico,
    Efectividad,
    Especie,
    Movimiento,
)
from entrenadores.models.coleccion import Equipo, EspecieTenida, Intercambio, Pokemon
from entrenadores.models.cuentas import Acceso, Apunte, Entrenador, Intento, Logro, Recibo
from entrenadores.models.hechos import Hecho

__all__ = [
    "Acceso",
    "Aprendizaje",
    "AprendizajeTactico",
    "Apunte",
    "Efectividad",
    "Entrenador",
    "Equipo",
    "Especie",
    "EspecieTenida",
    "Hecho",
    "Intento",
    "Intercambio",
    "Logro",
    "Movimiento",
    "Pokemon",
    "Recibo",
]
