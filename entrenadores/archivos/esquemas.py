"""The records of `pokemon.dat`."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from entrenadores import efectos, validacion
from entrenadores.fichas import FACTORES, RAREZAS, TIPOS
from entrenadores.models.catalogo import MAXIMO_DE_ESTADISTICA, MAXIMO_DE_PRIORIDAD, MAXIMO_DE_USOS
from entrenadores.reglas import NIVEL_MAXIMO
from nucleo.archivos import Entero, Esquema, Nombre, Texto, entre
from nucleo.archivos.esquema import entero, llave, mostrar, numero, opcion, texto

_EN_INGLES = (
    "normal fire water grass electric ice fighting poison ground flying psychic bug rock ghost "
    "dragon dark steel fairy"
)
_OTROS_TIPOS = dict(zip(_EN_INGLES.split(), TIPOS, strict=True)) | {
    "hierba": "planta",
    "insecto": "bicho",
    "pelea": "lucha",
    "oscuro": "siniestro",
}
OTRAS_RAREZAS = {
    "common": "comun",
    "rara": "raro",
    "rare": "raro",
    "epica": "epico",
    "epic": "epico",
}
_ESTADISTICAS = ("estadisticas", "estadisticasbase", "stats", "statsbase", "basestats", "base")


def tipo(valor: Any) -> str:
    return opcion(valor, TIPOS, _OTROS_TIPOS)


def factor(valor: Any) -> float:
    """An immunity counts as a resistance."""
    leido = float(numero(valor)) or 0.5
    if leido not in FACTORES:
        raise ValueError(f"debe ser 2, 1 o 0.5, no {mostrar(valor)}")
    return leido


def _como_nombre(nombre: str) -> str:
    if problemas := validacion.problemas_de_nombre(nombre):
        raise ValueError(problemas[0])
    return nombre


def _como_lista(valor: Any) -> Any:
    """`"fuego/volador"` and `"ascuas, placaje"` are lists too."""
    return re.split("[/,;|]", valor) if isinstance(valor, str) and valor.strip() else valor


def _sin_huecos(valor: Any) -> Any:
    return [v for v in valor if v not in (None, "")] if isinstance(valor, list) else valor


def _o_nada(valor: Any) -> Any:
    return None if valor in ("", 0, "ninguna", "nil") else valor


def _sin_por_ciento(valor: Any) -> Any:
    return valor.strip().removesuffix("%") if isinstance(valor, str) else valor


def _como_efectos(valor: Any) -> str:
    frases = valor if isinstance(valor, list) else [] if valor is None else [valor]
    return efectos.normalizar(",".join(map(texto, frases)))


def _sin_poder(valor: Any) -> int:
    if valor is not None and entero(valor):
        raise ValueError("uno de apoyo no lo tiene. Quítalo, o llévalo a la lista «movimientos»")
    return 0


def _de_evolucion(clave: str) -> str:
    return "nivel_evolucion" if llave(clave).startswith(("nivel", "level")) else "evolucion_a"


NombreNuevo = Annotated[Nombre, AfterValidator(_como_nombre)]
Tipo = Annotated[str, BeforeValidator(tipo)]
Rareza = Annotated[str, BeforeValidator(lambda valor: opcion(valor, RAREZAS, OTRAS_RAREZAS))]
Estadistica = Annotated[Entero, entre(1, MAXIMO_DE_ESTADISTICA)]
Nivel = Annotated[Entero, entre(1, NIVEL_MAXIMO)]
Precision = Annotated[Entero, BeforeValidator(_sin_por_ciento), entre(1, 100)]
Prioridad = Annotated[Entero, entre(-MAXIMO_DE_PRIORIDAD, MAXIMO_DE_PRIORIDAD)]
Usos = Annotated[Entero, entre(1, MAXIMO_DE_USOS)]


class _Movimiento(Esquema):
    """A tactical field that is left out keeps the value that the move has."""

    SINONIMOS = {
        "nombre": ("movimiento", "name", "move"),
        "tipo": ("type",),
        "poder": ("potencia", "poder_base", "potencia_base", "power", "base_power", "dano"),
        "prioridad": ("priority",),
        "efectos": ("effects",),
    }
    ROTULADO = "nombre"
    nombre: NombreNuevo
    rotulo: Texto = ""
    precision: Precision = 100
    prioridad: Prioridad = 0
    usos: Usos | None = None
    efectos: Annotated[str, BeforeValidator(_como_efectos)] = ""


class MovimientoEscrito(_Movimiento):
    tipo: Tipo
    poder: Estadistica


class MovimientoDeApoyo(MovimientoEscrito):
    poder: Annotated[int, BeforeValidator(_sin_poder)] = 0


class MovimientoDeEspecie(_Movimiento):
    """A move's name, or its whole definition."""

    tipo: Tipo | None = None
    poder: Estadistica | None = None

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        return {"nombre": crudo} if isinstance(crudo, str) else crudo


class EspecieEscrita(Esquema):
    """A field that is left out keeps the species' value. A new one needs types and statistics."""

    SINONIMOS = {
        "especie": ("nombre", "name", "species"),
        "numero": ("pokedex", "numero_pokedex", "number"),
        "tipos": ("tipo", "types", "type"),
        "salud_base": ("salud", "vida", "vida_base", "ps", "hp", "hp_base", "base_hp"),
        "ataque_base": ("ataque", "attack", "base_attack"),
        "defensa_base": ("defensa", "defense", "base_defense"),
        "velocidad_base": ("velocidad", "speed", "base_speed"),
        "rareza": ("rarity",),
        "movimientos": ("ataques", "moves"),
        "evolucion_a": ("evoluciona_a", "evolucion", "evolves_to"),
        "nivel_evolucion": ("nivel_de_evolucion", "evolution_level"),
    }
    ROTULADO = "especie"
    especie: NombreNuevo
    rotulo: Texto = ""
    numero: Annotated[Entero, entre(1, 32767)] | None = None
    tipos: Annotated[list[Tipo], BeforeValidator(_sin_huecos), BeforeValidator(_como_lista)] = []
    salud_base: Estadistica = 0
    ataque_base: Estadistica = 0
    defensa_base: Estadistica = 0
    velocidad_base: Estadistica = 0
    rareza: Rareza = "comun"
    movimientos: Annotated[list[MovimientoDeEspecie], BeforeValidator(_como_lista)] = []
    movimientos_tacticos: Annotated[
        list[Nombre], BeforeValidator(_sin_huecos), BeforeValidator(_como_lista)
    ] = []
    evolucion_a: Annotated[Nombre | None, BeforeValidator(_o_nada)] = None
    nivel_evolucion: Annotated[Nivel | None, BeforeValidator(_o_nada)] = None

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        """Lift nested statistics, `{"evolucion": {"a", "nivel"}}`, and `tipo1` with `tipo2`."""
        if not isinstance(crudo, dict):
            return crudo
        pares: list[tuple[str, Any]] = []
        tipos = {}
        for clave, valor in crudo.items():
            if isinstance(valor, dict) and llave(clave) in _ESTADISTICAS:
                pares += valor.items()
            elif isinstance(valor, dict) and cls.campo(clave) == "evolucion_a":
                pares += ((_de_evolucion(dato), suyo) for dato, suyo in valor.items())
            elif llave(clave) in ("tipo1", "tipo2"):
                tipos[llave(clave)] = valor
            else:
                pares.append((clave, valor))
        if tipos:
            pares.append(("tipos", [tipos[clave] for clave in sorted(tipos)]))
        return cls.de_pares(pares)
