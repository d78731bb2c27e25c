"""Finding the species, moves and type chart in a document."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from entrenadores.archivos import esquemas
from entrenadores.archivos.esquemas import EspecieEscrita, MovimientoDeApoyo, MovimientoEscrito
from nucleo.archivos import Informe, buscar, registros, seccion, validos
from nucleo.archivos.esquema import en_blanco, llave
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
    if not _solo_secciones(documento) and _solo_movimientos(documento):
        documento = {"movimientos": documento}
    especies = seccion(documento, *ESPECIES, informe=informe, aparte=_SECCIONES)
    movimientos = de_apoyo = tabla = None
    if buscar(documento, *ESPECIES) is not None or _solo_secciones(documento):
        movimientos, tabla = buscar(documento, *_MOVIMIENTOS), buscar(documento, *_TABLA)
        de_apoyo = buscar(documento, *_DE_APOYO)
    if _solo_secciones(documento):
        especies = []
    return CatalogoEscrito(
        validos(
            EspecieEscrita, registros(especies, "especie", informe), "especie", "especie", informe
        ),
        [
            movimiento
            for esquema, lista in ((MovimientoEscrito, movimientos), (MovimientoDeApoyo, de_apoyo))
            for movimiento in validos(esquema, _movimientos(lista), "movimiento", "nombre", informe)
        ],
        _tabla(tabla, informe),
    )


def _solo_secciones(documento: Any) -> bool:
    secciones = set(map(llave, _SECCIONES))
    return isinstance(documento, dict) and set(map(llave, documento)) <= secciones


def _solo_movimientos(documento: Any) -> bool:
    """Whether its records, however they are grouped, are moves rather than species."""
    if buscar(documento, *ESPECIES) is not None:
        return False
    crudos = list(_desagrupar(documento, {}))
    campos = [set(map(MovimientoEscrito.campo, c)) for c in crudos if isinstance(c, dict)]
    return 2 * sum("poder" in suyos for suyos in campos) >= len(crudos) > 0


def _movimientos(coleccion: Any) -> list[Any]:
    return [] if en_blanco(coleccion) else list(_desagrupar(coleccion, {}))


def _desagrupar(crudo: Any, del_grupo: dict[str, Any]) -> Iterator[Any]:
    """The records in lists and maps at any depth. A key gives its records a type, or a name."""
    if isinstance(crudo, list):
        for elemento in crudo:
            yield from _desagrupar(elemento, del_grupo)
        return
    if not isinstance(crudo, dict):
        yield crudo
        return
    dados = set(map(MovimientoEscrito.campo, crudo)) - {None}
    if dados == {"tipo"} and len(crudo) == 2 and (suyos := buscar(crudo, *_MOVIMIENTOS)):
        yield from _desagrupar(suyos, {"tipo": buscar(crudo, "tipo", "type")})
    elif all(isinstance(valor, dict | list) for valor in crudo.values()) and crudo:
        for clave, valor in crudo.items():
            yield from _desagrupar(valor, _del_grupo(clave, valor, del_grupo))
    else:
        yield {campo: valor for campo, valor in del_grupo.items() if campo not in dados} | crudo


def _del_grupo(clave: str, valor: Any, heredado: dict[str, Any]) -> dict[str, Any]:
    if isinstance(valor, dict) and not all(isinstance(v, dict | list) for v in valor.values()):
        return heredado | {"nombre": clave}
    with suppress(ValueError):
        return {"tipo": esquemas.tipo(clave)}
    return heredado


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
