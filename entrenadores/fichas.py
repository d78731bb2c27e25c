"""The catalogue as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from nucleo.mensajes.pokemon import DatosDeEfecto, DatosDeMovimiento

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
CONDICIONES = ("quemadura", "paralisis", "veneno", "sueno")
ETAPAS = ("ataque", "defensa", "velocidad")
EFECTOS = ("condicion", "etapa_propia", "etapa_rival", "curar", "drenar", "retroceso", "proteger")
# Attacking type and defending type. The chart holds 0.5 for them, which the classic rules use.
INMUNIDADES = (
    ("normal", "fantasma"),
    ("electrico", "tierra"),
    ("lucha", "fantasma"),
    ("veneno", "acero"),
    ("tierra", "volador"),
    ("psiquico", "siniestro"),
    ("fantasma", "normal"),
    ("dragon", "hada"),
)

# Attacking type, then defending type. A pair that is missing is neutral.
TablaDeTipos = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Efecto:
    """Something that a move does besides its damage, under the tactical rules.

    | `clase`        | `cual`         | `cantidad`                                   |
    | `condicion`    | `CONDICIONES`  |                                              |
    | `etapa_propia` | `ETAPAS`       | Stages that the user gains, or loses if < 0  |
    | `etapa_rival`  | `ETAPAS`       | The same, for the rival                      |
    | `curar`        |                | Percentage of the user's maximum health      |
    | `drenar`       |                | Percentage of the damage dealt, recovered    |
    | `retroceso`    |                | Percentage of the damage dealt, suffered     |
    | `proteger`     |                |                                              |
    """

    clase: str
    cual: str = ""
    cantidad: int = 0
    probabilidad: int = 100

    @property
    def al_rival(self) -> bool:
        return self.clase in ("condicion", "etapa_rival")

    def datos(self) -> DatosDeEfecto:
        return {
            "clase": self.clase,
            "cual": self.cual,
            "cantidad": self.cantidad,
            "probabilidad": self.probabilidad,
        }


@dataclass(frozen=True, slots=True)
class FichaDeMovimiento:
    """The classic rules read the first three fields alone. A support move has `poder` 0."""

    nombre: str
    tipo: str
    poder: int
    precision: int = 100
    prioridad: int = 0
    efectos: tuple[Efecto, ...] = ()
    usos: int | None = None  # For each Pokémon in one battle. None is no limit.

    @classmethod
    def de_datos(cls, datos: Mapping[str, Any]) -> "FichaDeMovimiento":
        """The inverse of `datos_tacticos`. Other keys are ignored."""
        return cls(
            datos["nombre"],
            datos["tipo"],
            datos["poder"],
            datos.get("precision", 100),
            datos.get("prioridad", 0),
            tuple(Efecto(**efecto) for efecto in datos.get("efectos", ())),
            datos.get("usos"),
        )

    def clasico(self) -> "FichaDeMovimiento":
        return FichaDeMovimiento(self.nombre, self.tipo, self.poder)

    def datos(self) -> DatosDeMovimiento:
        return {"nombre": self.nombre, "tipo": self.tipo, "poder": self.poder}

    def datos_tacticos(self) -> DatosDeMovimiento:
        return {
            **self.datos(),
            "precision": self.precision,
            "prioridad": self.prioridad,
            "efectos": [efecto.datos() for efecto in self.efectos],
            "usos": self.usos,
        }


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
    movimientos_tacticos: tuple[FichaDeMovimiento, ...] = ()

    def tactica(self) -> "FichaDeEspecie":
        """The species as the tactical rules play it. With no second set, it uses its first."""
        return replace(self, movimientos=self.movimientos_tacticos or self.movimientos)


@dataclass(frozen=True)
class Catalogo:
    especies: Mapping[str, FichaDeEspecie]
    tabla: TablaDeTipos

    @cached_property
    def por_id(self) -> Mapping[int, FichaDeEspecie]:
        return {especie.id: especie for especie in self.especies.values()}

    @cached_property
    def movimientos(self) -> Mapping[str, FichaDeMovimiento]:
        """Those that some species knows, by name, whole where the tactical rules use them."""
        especies = self.especies.values()
        clasicos = {m.nombre: m for especie in especies for m in especie.movimientos}
        tacticos = {m.nombre: m for especie in especies for m in especie.movimientos_tacticos}
        return dict(sorted((clasicos | tacticos).items()))

    @cached_property
    def por_rareza(self) -> Mapping[str, list[FichaDeEspecie]]:
        return {r: [e for e in self.especies.values() if e.rareza == r] for r in RAREZAS}

    @cached_property
    def tabla_tactica(self) -> TablaDeTipos:
        """The chart with real immunities. A cell that an admin moved from 0.5 keeps their value."""
        tabla = {ataca: dict(fila) for ataca, fila in self.tabla.items()}
        for ataca, defiende in INMUNIDADES:
            if tabla.get(ataca, {}).get(defiende) == 0.5:
                tabla[ataca][defiende] = 0.0
        return tabla
