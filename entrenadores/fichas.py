"""The catalogue as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from nucleo.comandos import Datos

TIPOS = (
    "normal",
    "fuego",
    "agua",
    "planta",
    "electrico",
    "hielo",
    "lucha",
    "veneno",
    "tierra",
    "volador",
    "psiquico",
    "bicho",
    "roca",
    "fantasma",
    "dragon",
    "siniestro",
    "acero",
    "hada",
)
RAREZAS = ("comun", "raro", "epico")
FACTORES = (0.5, 1.0, 2.0)
MAXIMO_DE_MOVIMIENTOS = 4

# Attacking type, then defending type. A pair that is missing is neutral.
TablaDeTipos = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class FichaDeMovimiento:
    nombre: str
    tipo: str
    poder: int

    def datos(self) -> Datos:
        return {"nombre": self.nombre, "tipo": self.tipo, "poder": self.poder}


@dataclass(frozen=True, slots=True)
class FichaDeEspecie:
    id: int
    numero: int | None
    nombre: str
    tipos: tuple[str, ...]
    salud_base: int
    ataque_base: int
    defensa_base: int
    velocidad_base: int
    rareza: str
    movimientos: tuple[FichaDeMovimiento, ...]
    evolucion_a: str | None
    nivel_evolucion: int | None


@dataclass(frozen=True)
class Catalogo:
    especies: Mapping[str, FichaDeEspecie]
    tabla: TablaDeTipos

    @cached_property
    def por_id(self) -> Mapping[int, FichaDeEspecie]:
        return {especie.id: especie for especie in self.especies.values()}

    @cached_property
    def por_rareza(self) -> Mapping[str, list[FichaDeEspecie]]:
        return {r: [e for e in self.especies.values() if e.rareza == r] for r in RAREZAS}
