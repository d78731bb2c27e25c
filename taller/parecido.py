"""A fingerprint of a bot's code that its names, comments and layout do not change."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256

from nucleo.nombres import enumerar
from taller import importaciones, proyecto
from taller.fuente import RAIZ, Bot

_CON_NOMBRE = ("id", "arg", "name", "attr")
_DE_ADORNO = ("annotation", "returns", "type_params", "ctx", "kind", "type_comment", "simple")


def huella(bot: Bot) -> str:
    """Empty if there is no code to compare. The order of its functions and files does not count."""
    archivos = importaciones.reunir(bot.principal, bot.archivos.get)
    modulos = [importaciones.arbol(codigo) for codigo in archivos.values()]
    propios = {nombre for modulo in modulos for nombre in _definidos(modulo)}
    try:
        piezas = sorted(
            repr(_forma(pieza, propios, {}))
            for modulo in modulos
            for pieza in modulo.body
            if not _no_hace_nada(pieza)
        )
    except (RecursionError, ValueError):
        return ""
    return sha256(repr(piezas).encode()).hexdigest() if piezas else ""


def aviso(suya: str, ajenas: Iterable[tuple[str, str]]) -> str:
    """Whose code that fingerprint is like, if anyone's. `ajenas` is authors and fingerprints."""
    otros = dict.fromkeys(quien for quien, otra in ajenas if otra == suya)
    cual = suya and (_conocidas().get(suya) or (otros and f"el de {enumerar(otros)}"))
    return f"Salvo nombres, comentarios y formato, es como {cual}." if cual else ""


@cache
def _conocidas() -> dict[str, str]:
    """The bots that we hand out. The solutions are inside the wheel, or in the checkout."""
    carpetas = RAIZ / "pokebatalla/catalogo/escalera", RAIZ / "ejemplos/escalera"
    fuentes = {ruta.name: ruta.read_bytes() for c in carpetas for ruta in c.glob("*.py")}
    primero = proyecto.bot("", {proyecto.PRINCIPAL: proyecto.PRIMER_BOT})
    soluciones = {huella(Bot("", nombre, fuentes)): f"la solución {nombre}" for nombre in fuentes}
    return soluciones | {huella(primero): "el bot con el que empieza el taller"}


def _definidos(modulo: ast.Module) -> Iterator[str]:
    for nodo in ast.walk(modulo):
        match nodo:
            case ast.Name(nombre, ast.Store()) | ast.arg(nombre):
                yield nombre
            case ast.FunctionDef() | ast.ClassDef():
                yield nodo.name
            case ast.alias():
                yield nodo.asname or nodo.name


def _no_hace_nada(nodo: object) -> bool:
    es_texto = isinstance(nodo, ast.Expr) and isinstance(nodo.value, ast.Constant)
    return es_texto or isinstance(nodo, ast.Import | ast.ImportFrom | ast.Pass)


def _forma(nodo: object, propios: set[str], numeros: dict[str, int]) -> object:
    """The tree, with each of the author's own names replaced by its order of appearance."""
    if isinstance(nodo, list):
        return [_forma(hijo, propios, numeros) for hijo in nodo if not _no_hace_nada(hijo)]
    if not isinstance(nodo, ast.AST):
        return nodo
    if isinstance(nodo, ast.AnnAssign) and nodo.value:
        nodo = ast.Assign([nodo.target], nodo.value)
    return type(nodo).__name__, [
        numeros.setdefault(valor, len(numeros))
        if campo in _CON_NOMBRE and isinstance(valor, str) and valor in propios
        else _forma(valor, propios, numeros)
        for campo, valor in ast.iter_fields(nodo)
        if campo not in _DE_ADORNO
    ]
