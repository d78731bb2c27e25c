"""Finding the records in a document: under any wrapper, as a list or as a map."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from nucleo.archivos.esquema import Esquema, llave, mostrar
from nucleo.archivos.informe import Informe
from nucleo.archivos.lector import Ilegible
from nucleo.nombres import citar, enumerar

E = TypeVar("E", bound=Esquema)
# What people put beside the records, about the file itself.
_CABECERAS = frozenset({"formato", "version", "comentario", "actualizado", "exportado", "schema"})
_ENVOLTURAS = frozenset({"datos", "data", "contenido", "items", "registros", "lista", "catalogo"})


class _Rotulo(str):
    """A map's key, standing in for a name that its record may also give."""


def buscar(objeto: Any, *nombres: str) -> Any:
    """The value under one of these keys, in any spelling, or None."""
    if not isinstance(objeto, dict):
        return None
    buscadas = {llave(nombre) for nombre in nombres}
    halladas = [clave for clave in objeto if llave(clave) in buscadas]
    if len(halladas) > 1:
        raise Ilegible(f"{enumerar(map(citar, halladas))} son lo mismo, repetido. Deja uno solo.")
    return objeto[halladas[0]] if halladas else None


def desenvolver(documento: Any) -> Any:
    """The document without its headers, and out of wrappers such as `{"datos": …}`."""
    while isinstance(documento, dict):
        # An object is never a header: in a map of trainers, `version` may be somebody's name.
        documento = {
            clave: valor
            for clave, valor in documento.items()
            if llave(clave) not in _CABECERAS or isinstance(valor, dict)
        }
        if len(documento) != 1:
            break
        [(clave, valor)] = documento.items()
        if llave(clave) not in _ENVOLTURAS or not isinstance(valor, dict | list):
            break
        documento = valor
    return documento


def seccion(documento: Any, *nombres: str, informe: Informe, aparte: tuple[str, ...] = ()) -> Any:
    """The document's main collection: under one of `nombres`, or the document itself.

    `aparte` names the document's other sections, which the caller reads with `buscar`.
    """
    documento = desenvolver(documento)
    if not isinstance(documento, dict):
        return documento
    propias, ajenas = {llave(n) for n in nombres}, {llave(n) for n in aparte}
    if any(llave(clave) in propias for clave in documento):
        informe.ignorados.update(c for c in documento if llave(c) not in propias | ajenas)
        hallada = buscar(documento, *nombres)
        return seccion(hallada, *nombres, informe=informe, aparte=aparte)
    valores = list(documento.values())
    if len(valores) == 1 and isinstance(valores[0], list) and llave(*documento) not in ajenas:
        return valores[0]
    return documento


def registros(coleccion: Any, campo: str, informe: Informe) -> list[Any]:
    """The records of a list, of a map whose keys give their `campo`, or a lone record."""
    if isinstance(coleccion, list):
        return coleccion
    if not isinstance(coleccion, dict):
        raise Ilegible(f"Se esperaba una lista de registros, entre [ ], no {mostrar(coleccion)}.")
    objetos = sum(isinstance(valor, dict) for valor in coleccion.values())
    if objetos * 2 < len(coleccion):
        return [coleccion]
    crudos = []
    for clave, valor in coleccion.items():
        if not isinstance(valor, dict):
            informe.problema(citar(clave), "debe ser un objeto con sus campos, entre { }.")
        elif any(llave(propia) == llave(campo) for propia in valor):
            crudos.append(valor)
        else:
            crudos.append({campo: _Rotulo(clave), **valor})
    return crudos


def validos(
    esquema: type[E],
    crudos: list[Any],
    que: str,
    campo: str,
    informe: Informe,
    identidad: Callable[[E], Hashable] | None = None,
) -> list[E]:
    """The records that pass. Those that share their `campo`, or `identidad`, are all left out."""
    grupos: dict[Hashable, list[tuple[str, E]]] = defaultdict(list)
    for puesto, crudo in enumerate(informe.recorrer("Comprobando", crudos), 1):
        crudo, escrito = _con_nombre(esquema, crudo, campo)
        if registro := esquema.validar(crudo, f"{que} {escrito or f'n.º {puesto}'}", informe):
            clave = identidad(registro) if identidad else getattr(registro, campo)
            grupos[clave].append((escrito, registro))
    for grupo in grupos.values():
        if len(grupo) > 1:
            informe.problema(
                f"{que} {enumerar(escrito for escrito, _ in grupo[:5])}",
                "chocan, porque son el mismo nombre repetido (no cuentan mayúsculas ni tildes). "
                "Deja uno solo o cambia los nombres.",
            )
    return [grupo[0][1] for grupo in grupos.values() if len(grupo) == 1]


def _con_nombre(esquema: type[Esquema], crudo: Any, campo: str) -> tuple[Any, str]:
    """The record, and its name as it was written."""
    if not isinstance(crudo, dict):
        return crudo, ""
    claves = [clave for clave in crudo if esquema.campo(clave) == campo]
    if len(claves) > 1 and isinstance(rotulo := crudo.get(campo), _Rotulo) and rotulo.isdigit():
        # The map is keyed by number, so the name is the one inside.
        crudo = {clave: valor for clave, valor in crudo.items() if clave != campo}
        claves.remove(campo)
    nombre = crudo[min(claves, key=lambda c: llave(c) != llave(campo))] if claves else None
    return crudo, citar(str(nombre)) if isinstance(nombre, str | int) and nombre != "" else ""
