"""Finding the species, moves and type chart in a document."""

from dataclasses import dataclass
from typing import Any

from entrenadores.archivos import esquemas
from entrenadores.archivos.esquemas import EspecieEscrita, MovimientoDeApoyo, MovimientoEscrito
from nucleo.archivos import Informe, buscar, registros, seccion, validos
from nucleo.archivos.esquema import llave
from nucleo.archivos.formas import desenvolver
from nucleo.nombres import citar

ESPECIES = ("especies", "pokemon", "pokemons", "pokemones", "pokedex", "species")
_MOVIMIENTOS = ("movimientos", "ataques", "moves")
_DE_APOYO = ("movimientos_de_apoyo",)
_TABLA = ("tipos", "tabla_tipos", "tabla_de_tipos", "efectividad", "efectividades")
_SECCIONES = _MOVIMIENTOS + _DE_APOYO + _TABLA
_GRUPOS = {"fuerte": 2, "fuertecontra": 2, "debil": 0.5, "debilcontra": 0.5}

Tabla = dict[str, dict[str, float]]


@dataclass
class CatalogoEscrito:
    especies: list[EspecieEscrita]
    movimientos: list[MovimientoEscrito]
    tabla: Tabla


def leer(documento: Any, informe: Informe) -> CatalogoEscrito:
    documento = desenvolver(documento)
    especies = seccion(documento, *ESPECIES, informe=informe, aparte=_SECCIONES)
    movimientos = de_apoyo = tabla = None
    if buscar(documento, *ESPECIES) is not None or _solo_secciones(documento):
        movimientos, tabla = buscar(documento, *_MOVIMIENTOS), buscar(documento, *_TABLA)
        de_apoyo = buscar(documento, *_DE_APOYO)
    if _solo_secciones(documento):
        especies = []
    elif isinstance(especies, list) and especies and all(map(_es_movimiento, especies)):
        especies, movimientos = [], especies
    return CatalogoEscrito(
        validos(
            EspecieEscrita, registros(especies, "especie", informe), "especie", "especie", informe
        ),
        [
            movimiento
            for esquema, lista in ((MovimientoEscrito, movimientos), (MovimientoDeApoyo, de_apoyo))
            for movimiento in validos(
                esquema, _movimientos(lista, informe), "movimiento", "nombre", informe
            )
        ],
        _tabla(tabla, informe),
    )


def _solo_secciones(documento: Any) -> bool:
    secciones = set(map(llave, _SECCIONES))
    return isinstance(documento, dict) and set(map(llave, documento)) <= secciones


def _es_movimiento(crudo: Any) -> bool:
    return isinstance(crudo, dict) and "poder" in map(MovimientoEscrito.campo, crudo)


def _movimientos(coleccion: Any, informe: Informe) -> list[Any]:
    if isinstance(coleccion, dict) and all(isinstance(v, list) for v in coleccion.values()):
        return [  # Grouped by type.
            {"tipo": tipo, **crudo} if isinstance(crudo, dict) else crudo
            for tipo, grupo in coleccion.items()
            for crudo in grupo
        ]
    return [] if coleccion is None else registros(coleccion, "nombre", informe)


def _tabla(cruda: Any, informe: Informe) -> Tabla:
    if cruda is None or (isinstance(cruda, list) and all(isinstance(t, str) for t in cruda)):
        return {}  # A bare list of the types says nothing about them.
    if not isinstance(cruda, dict):
        informe.problema("tabla de tipos", 'debe ser como {"fuego": {"planta": 2, "agua": 0.5}}.')
        return {}
    tabla: Tabla = {}
    for ataca, fila in cruda.items():
        try:
            _poner(tabla, esquemas.tipo(ataca), _fila(fila))
        except ValueError as error:
            informe.problema(f"tabla de tipos, fila {citar(ataca)}", str(error))
    return tabla


def _fila(cruda: Any) -> dict[str, float]:
    if not isinstance(cruda, dict):
        raise ValueError('debe ser como {"planta": 2, "agua": 0.5}.')
    fila: dict[str, float] = {}
    for clave, valor in cruda.items():
        if llave(clave) in _GRUPOS and isinstance(valor, list):
            for defiende in valor:
                _poner(fila, esquemas.tipo(defiende), _GRUPOS[llave(clave)])
        else:
            defiende = esquemas.tipo(clave)
            try:
                factor = esquemas.factor(valor)
            except ValueError as error:
                raise ValueError(f"{defiende}: {error}.") from None
            _poner(fila, defiende, factor)
    return fila


def _poner(mapa: dict[str, Any], tipo: str, valor: Any) -> None:
    if tipo in mapa:
        raise ValueError(f"el tipo {tipo} está repetido. Déjalo una vez.")
    mapa[tipo] = valor
