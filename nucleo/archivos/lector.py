"""From a file's bytes to a JSON document, however an editor saved it."""

import json
import re
from pathlib import Path
from typing import Any

from nucleo.nombres import citar
from nucleo.texto import NoEsTexto, a_texto

MAXIMO_DE_BYTES = 256 * 1024 * 1024
MAXIMA_PROFUNDIDAD = 64

_CADENA = r'"(?:[^"\\\n]|\\.)*+"?'
# What people add to JSON and can only mean one thing. Strings come first, to be stepped over.
_ADORNO = re.compile(rf"({_CADENA})|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|(?m:^[ \t]*```.*$)|[\xa0\ufeff]")
_DESLIZ = re.compile(
    rf"({_CADENA})|,(?=\s*+[\]}}])|:[ \t]*+([0-9]++(?:[.,][0-9]++)? ?%|[0-9]++,[0-9]++)"
)
_PIEZA = re.compile(rf"({_CADENA})(\s*+:)?|[{{}}\n]")
_FECHA_ENTRE_CORCHETES = re.compile(r"\s*\[[0-9]{1,4}[-/][0-9]")  # How a plain log's lines begin.
_CAMPO_SUELTO = re.compile(rf"{_CADENA}\s*:")
MILLARES = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_CAUSAS = {
    "Expecting ',' delimiter": "falta una coma o un cierre, aquí o al final de la línea anterior",
    "Expecting ':' delimiter": "faltan los dos puntos tras el nombre del campo",
    "Expecting property name": 'falta el nombre de un campo, entre comillas dobles rectas (")',
    "Expecting value": 'falta un valor; los textos van entre comillas dobles rectas (")',
    "Unterminated string": "faltan las comillas que cierran un texto",
    "Invalid control character": "faltan las comillas que cierran un texto",
    "Invalid \\": "hay una barra invertida suelta; escríbela doble (\\\\)",
    "Extra data": "sobra texto tras el final del documento; revisa las llaves y los corchetes",
}


class Ilegible(Exception):
    """Nothing can be taken from the file. Each argument is one cause."""


class Vacio(Ilegible):
    """The file holds no text at all."""


class Dudoso(float):
    """`1.500`: one and a half in JSON, and fifteen hundred to whoever typed it in Spanish."""


class _ClaveRepetida(Exception):
    pass


def leer_acotado(ruta: Path) -> bytes:
    """A file's bytes. One that is over the limit is refused unread."""
    exigir_tamano(ruta.stat().st_size)
    with ruta.open("rb") as archivo:
        return archivo.read() if ruta.is_file() else archivo.read(MAXIMO_DE_BYTES + 1)


def exigir_tamano(tamano: int) -> None:
    if tamano > MAXIMO_DE_BYTES:
        raise Ilegible(f"El archivo pasa de {MAXIMO_DE_BYTES >> 20} MB. Divídelo en varios.")


def interpretar(contenido: bytes) -> Any:
    """The document. A file with one JSON value on each line gives the list of them."""
    exigir_tamano(len(contenido))
    try:
        return interpretar_texto(a_texto(contenido, es_json=True))
    except NoEsTexto as error:
        raise Ilegible(str(error)) from None


def interpretar_texto(texto: str) -> Any:
    if not texto or texto.isspace():
        raise Vacio("El archivo está vacío. Vuelve a guardarlo con su contenido.")
    try:
        documento = _analizar(texto)
    except RecursionError:
        raise _demasiado_hondo() from None
    except ValueError:  # Python refuses to convert an integer of thousands of digits.
        raise Ilegible("Hay un número con miles de cifras. Corrígelo.") from None
    nivel = [documento] if isinstance(documento, dict | list) else []
    for _ in range(MAXIMA_PROFUNDIDAD):
        nivel = contenedores_de(nivel)
    if nivel:
        raise _demasiado_hondo()
    return documento


def contenedores_de(nivel: list[Any]) -> list[Any]:
    """The lists and objects that are directly inside these."""
    return [
        hijo
        for padre in nivel
        for hijo in (padre.values() if type(padre) is dict else padre)
        if type(hijo) is dict or type(hijo) is list
    ]


def _demasiado_hondo() -> Ilegible:
    return Ilegible(f"Hay más de {MAXIMA_PROFUNDIDAD} niveles de llaves y corchetes. Aplánalo.")


def _analizar(texto: str) -> Any:
    try:
        try:
            return _cargar(texto)
        except json.JSONDecodeError:
            texto = _DESLIZ.sub(_enmendar, _ADORNO.sub(_blanquear, texto))
            return _cargar(texto)
    except json.JSONDecodeError as error:
        raise Ilegible(_explicar(error)) from None
    except _ClaveRepetida:
        raise Ilegible(*_repetidas(texto)) from None


def _cargar(texto: str) -> Any:
    try:
        return _JSON.decode(texto)
    except json.JSONDecodeError as error:
        primero = texto[: error.pos].strip()
        if error.msg != "Extra data" or "\n" in primero or not primero.startswith("{"):
            raise
    valores, inicio = [], 0
    for linea in texto.split("\n"):
        try:
            if linea.strip():
                valores.append(_JSON.decode(linea))
        except json.JSONDecodeError as error:
            raise json.JSONDecodeError(error.msg, texto, inicio + error.pos) from None
        inicio += len(linea) + 1
    return valores


def _objeto(pares: list[tuple[str, Any]]) -> dict[str, Any]:
    objeto = dict(pares)
    if len(objeto) < len(pares):
        raise _ClaveRepetida
    return objeto


def _decimal(texto: str) -> float:
    return Dudoso(texto) if MILLARES.fullmatch(texto) else float(texto)


_JSON = json.JSONDecoder(object_pairs_hook=_objeto, parse_float=_decimal)


def _blanquear(hallado: re.Match[str]) -> str:
    """Line breaks stay, so that a later error still names the right line."""
    return hallado[1] or " " + "\n" * hallado[0].count("\n")


def _enmendar(hallado: re.Match[str]) -> str:
    return hallado[1] or (f': "{hallado[2]}"' if hallado[2] else " ")


def _explicar(error: json.JSONDecodeError) -> str:
    """It never quotes the line, which may hold a password."""
    if not error.doc.lstrip().startswith(("{", "[")) or _FECHA_ENTRE_CORCHETES.match(error.doc):
        return _no_es_json(error.doc)
    if not error.doc[error.pos :].strip():
        causa = "el archivo se acaba antes de tiempo; está cortado o falta cerrar un } o un ]"
    else:
        causas = (causa for inicio, causa in _CAUSAS.items() if error.msg.startswith(inicio))
        causa = next(causas, "no es JSON válido")
    return f"Línea {error.lineno}, columna {error.colno}: {causa}."


def _no_es_json(texto: str) -> str:
    primera, *otras = texto.strip().split("\n", 3)[:3]
    if _CAMPO_SUELTO.match(primera):
        return "Línea 1: falta la llave { que abre el documento."
    if otras and any(0 < primera.count(signo) == otras[0].count(signo) for signo in ";,\t"):
        return (
            "Esto no es JSON: parece un CSV, de una hoja de cálculo. Si es una lista de alumnos, "
            "usa: matricular ARCHIVO --grupo NOMBRE. Si no, pasa sus filas a JSON, como en los "
            "archivos de la carpeta de datos."
        )
    return (
        "Esto no es JSON, sino texto corriente, y no se puede importar. Tienes un ejemplo de cada "
        "archivo en la carpeta de datos."
    )


def _repetidas(texto: str) -> list[str]:
    problemas, linea = [], 1
    abiertos: list[dict[str, int]] = []
    for pieza in _PIEZA.finditer(texto):
        if pieza[0] == "{":
            abiertos.append({})
        elif pieza[0] == "}":
            del abiertos[-1:]
        elif pieza[2] and abiertos:
            try:
                clave = json.loads(pieza[1])
            except ValueError:
                break
            if clave in abiertos[-1]:
                problemas.append(
                    f"Línea {linea}: {citar(clave)} está repetido (ya sale en la línea "
                    f"{abiertos[-1][clave]}), y no se sabe cuál vale. Deja uno solo."
                )
            abiertos[-1].setdefault(clave, linea)
        linea += pieza[0].count("\n")
    return problemas
