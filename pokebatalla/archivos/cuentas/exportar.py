"""Writing `trainers.dat`. Call these inside a snapshot.

Hundreds of trainers change every second under load, so this uses plain SQL and builds the text by
hand, and the records that did not change are copied from the previous file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, Any

import orjson

from batallas.variantes import CLASICA
from entrenadores.models import Entrenador
from nucleo.archivos.base import lotes
from nucleo.bd import sql
from pokebatalla.archivos import sentencias

ARCHIVO = "trainers.dat"
FORMATO = 1
_LOTE = 500
_CABECERA = b'{\n  "formato": %d,\n  "entrenadores": [\n' % FORMATO
_SEPARADOR = b",\n"
_LINEA_DE_ID = re.compile(rb'      "id": ([0-9]{1,19}),')
_CIERRE = b"    }"
_PIE = b"  ]\n}\n"
_PUNTUACION = ("variante", "elo", "victorias", "derrotas")

# The size in bytes of each trainer's record, in the file's order, which is that of their ids.
Indice = dict[int, int]


@dataclass(frozen=True)
class Anterior:
    """The file as it was last written, and who has changed since."""

    archivo: IO[bytes]
    indice: Indice
    cambiados: Collection[int]


def escribir(
    destino: IO[bytes], anterior: Anterior | None = None, ids: Sequence[int] = ()
) -> Indice:
    indice: Indice = {}
    destino.write(_CABECERA)
    for id, registro in _mezclar(anterior) if anterior else registros(ids or _todos()):
        if indice:
            destino.write(_SEPARADOR)
        indice[id] = destino.write(registro)
    destino.write(b"\n" + _PIE if indice else _PIE)
    return indice


def indexar(archivo: IO[bytes]) -> Indice | None:
    """The index of a file that another process exported. None if it has another format."""
    if archivo.read(len(_CABECERA)) != _CABECERA:
        return None
    indice: Indice = {}
    id = tamano = 0
    for linea in archivo:
        tamano += len(linea)
        if escrito := _LINEA_DE_ID.match(linea):
            id = int(escrito[1])
        elif linea.startswith(_CIERRE):
            indice[id], tamano = tamano - len(linea) + len(_CIERRE), 0
    return indice


def _todos() -> list[int]:
    return list(Entrenador.objects.order_by("pk").values_list("pk", flat=True))


def _mezclar(anterior: Anterior) -> Iterator[tuple[int, bytes]]:
    frescos = registros(sorted(anterior.cambiados))
    fresco = next(frescos, None)
    anterior.archivo.seek(len(_CABECERA))
    for id, tamano in anterior.indice.items():
        while fresco and fresco[0] <= id:
            yield fresco
            fresco = next(frescos, None)
        viejo = anterior.archivo.read(tamano + len(_SEPARADOR))
        if id not in anterior.cambiados:
            yield id, viejo[:tamano]
    if fresco:
        yield fresco
        yield from frescos


def registros(ids: Sequence[int]) -> Iterator[tuple[int, bytes]]:
    """The record of each of these trainers that exists. `ids` is sorted."""
    especies = {id: _json(nombre) for id, nombre in sentencias.especies()}
    tipos = {id: _json(tipo) for id, tipo in sentencias.tipos_de_sobre()}
    for lote in lotes(ids, _LOTE):
        pokemon = _por_dueno("entrenadores_pokemon", "id, especie_id, nivel, experiencia", lote)
        sobres = _por_dueno("sobres_sobre", "id, tipo_id, gratis", lote)
        equipos = _por_dueno("entrenadores_equipo", "id, nombre, miembros, rotulo", lote)
        tenidas = _por_dueno("entrenadores_especietenida", "id, especie_id", lote)
        logros = _por_dueno("entrenadores_logro", "id, juego, clave, datos", lote)
        variantes = _por_dueno("batallas_puntuacion", "id, " + ", ".join(_PUNTUACION), lote)
        for cuenta in sentencias.cuentas(ARCHIVO, lote):
            id, cargado, nombre_cargado = cuenta[0], orjson.loads(cuenta[9]), cuenta[10]
            propios = {fila[1] for fila in pokemon[id]}
            partes = [
                _datos(cuenta),
                _bloque("inventario", "[]", _inventario(pokemon[id], especies)),
                _bloque("sobres_pendientes", "[]", _sobres(sobres[id], tipos)),
                _bloque("equipos_guardados", "{}", _equipos(equipos[id], propios)),
            ]
            if rotulos := [fila[4] for fila in equipos[id] if fila[4]]:
                partes.append(f'      "rotulos_de_equipos": {_json(rotulos)}')
            if cargado:
                partes.append(
                    f'      "equipo_cargado": {{"nombre": {_json(nombre_cargado)}, '
                    f'"pokemon": {_miembros(cargado, propios)}}}'
                )
            if nombres := sorted(especies[fila[2]] for fila in tenidas[id]):
                partes.append(f'      "pokedex": [{", ".join(nombres)}]')
            if logros[id]:
                partes.append(_bloque("logros", "[]", _logros(logros[id])))
            if otras := [fila for fila in variantes[id] if fila[2] != CLASICA.nombre]:
                partes.append(_bloque("variantes", "[]", _variantes(otras)))
            yield id, ("    {\n" + ",\n".join(partes) + "\n    }").encode()


def _por_dueno(tabla: str, columnas: str, ids: Sequence[int]) -> dict[int, list[sql.Fila]]:
    grupos = defaultdict(list)
    for fila in sentencias.de_cuentas(tabla, columnas, ids):
        grupos[fila[0]].append(fila)
    return grupos


def _json(valor: Any) -> str:
    return orjson.dumps(valor).decode()


def _bloque(campo: str, signos: str, lineas: list[str]) -> str:
    dentro = "\n        " + ",\n        ".join(lineas) + "\n      " if lineas else ""
    return f'      "{campo}": {signos[0]}{dentro}{signos[1]}'


def _datos(cuenta: sql.Fila) -> str:
    id, usuario, clave, activo, elo, monedas, victorias, derrotas, revision = cuenta[:9]
    sin_clave = not clave or clave.startswith("!")  # Django's mark for an unusable password.
    inactivo = "" if activo else '      "activo": false,\n'
    rotulo = f'      "rotulo": {_json(cuenta[12])},\n' if cuenta[12] else ""
    return (
        f'      "usuario": {_json(usuario)},\n{rotulo}'
        f'      "id": {id},\n'
        f'      "identidad": "{cuenta[11]}",\n'
        f'      "clave": {_json(None if sin_clave else clave)},\n{inactivo}'
        f'      "elo": {elo},\n'
        f'      "monedas": {monedas},\n'
        f'      "victorias": {victorias},\n'
        f'      "derrotas": {derrotas},\n'
        f'      "revision": {revision}'
    )


def _inventario(filas: list[sql.Fila], especies: dict[int, str]) -> list[str]:
    return [
        f'{{"id": {id}, "especie": {especies[especie]}, "nivel": {nivel}, "experiencia": {xp}}}'
        for _, id, especie, nivel, xp in filas
    ]


def _sobres(filas: list[sql.Fila], tipos: dict[int, str]) -> list[str]:
    regalo = ', "gratis": true'
    return [
        f'{{"id": {id}, "tipo": {tipos[tipo]}{regalo if gratis else ""}}}'
        for _, id, tipo, gratis in filas
    ]


def _equipos(filas: list[sql.Fila], propios: set[int]) -> list[str]:
    return [
        f"{_json(nombre)}: {_miembros(orjson.loads(miembros), propios)}"
        for _, _, nombre, miembros, _ in filas
    ]


def _miembros(miembros: list[dict[str, Any]], propios: set[int]) -> str:
    escritos = (
        str(m["id"])
        if m["id"] in propios
        else f'{{"id": {m["id"]}, "especie": {_json(m["especie"])}, "falta": true}}'
        for m in miembros
    )
    return f"[{', '.join(escritos)}]"


def _variantes(filas: list[sql.Fila]) -> list[str]:
    return [json.dumps(dict(zip(_PUNTUACION, fila[2:], strict=True))) for fila in filas]


def _logros(filas: list[sql.Fila]) -> list[str]:
    return [_logro(juego, clave, datos) for _, _, juego, clave, datos in filas]


@lru_cache(maxsize=1024)  # Most trainers have won the same few things.
def _logro(juego: str, clave: str, datos: str) -> str:
    logro = {"juego": juego, "clave": clave, "datos": json.loads(datos)}
    return json.dumps(logro, ensure_ascii=False)
