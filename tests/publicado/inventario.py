"""Lists all that a release offers to other programs, for `test_interfaz.py` to hold us to.

    git worktree add ../publicado COMMIT
    .venv/bin/python tests/publicado/inventario.py ../publicado tests/publicado/COMMIT

Names are read from the source and signatures from the live objects, so that those which a
decorator or a dataclass writes are listed too.
"""

import argparse
import ast
import hashlib
import inspect
import json
import os
import re
import sys
import tempfile
import tomllib
from enum import EnumType
from importlib import import_module
from pathlib import Path

HUECO = re.compile(r"<[^>]+>|\{[^}]+\}")
# Classes that only configure Django.
_DECLARATIVAS = {"Meta", "Media"}


def paquetes(raiz):
    proyecto = tomllib.loads((raiz / "pyproject.toml").read_text(encoding="utf-8"))
    return proyecto["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def fuentes(raiz):
    return sorted(ruta for paquete in paquetes(raiz) for ruta in (raiz / paquete).rglob("*.py"))


def firma(objeto):
    """As `async a / b c= *args d= **kwargs`: names, kinds and whether each has a default."""
    if isinstance(objeto, EnumType):  # Its signature is Python's, and changes with the version.
        return None
    try:
        real = inspect.signature(objeto)
    except (TypeError, ValueError):
        return None
    piezas = ["async"] if inspect.iscoroutinefunction(objeto) else []
    parametros = list(real.parameters.values())
    for puesto, p in enumerate(parametros):
        antes = parametros[puesto - 1].kind if puesto else None
        if p.kind is p.KEYWORD_ONLY and antes not in (p.KEYWORD_ONLY, p.VAR_POSITIONAL):
            piezas.append("*")
        prefijo = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        piezas.append(prefijo + p.name + ("" if p.default is p.empty else "="))
        if p.kind is p.POSITIONAL_ONLY and not any(
            otro.kind is p.POSITIONAL_ONLY for otro in parametros[puesto + 1 :]
        ):
            piezas.append("/")
    return " ".join(piezas)


def _definidos(cuerpo):
    """The public names that a module's or a class's body binds, each with its node."""
    for nodo in cuerpo:
        match nodo:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                nombres = [nodo.name]
            case ast.Assign(targets=[ast.Name("__all__")]):
                nombres = ast.literal_eval(nodo.value)
            case ast.Assign() | ast.AnnAssign():
                destinos = getattr(nodo, "targets", None) or [nodo.target]
                sueltos = [n for d in destinos for n in getattr(d, "elts", [d])]
                nombres = [n.id for n in sueltos if isinstance(n, ast.Name)]
            case _:
                nombres = []
        yield from ((n, nodo) for n in nombres if not n.startswith("_") and n not in _DECLARATIVAS)


def _nombres(dueno, cuerpo, prefijo=""):
    """A signature for what is called, and None for a constant, a field or a property."""
    for nombre, nodo in _definidos(cuerpo):
        objeto = getattr(dueno, nombre, None)
        es_clase = isinstance(nodo, ast.ClassDef)
        se_llama = es_clase or isinstance(nodo, ast.FunctionDef | ast.AsyncFunctionDef)
        if isinstance(dueno, type) and not se_llama and _configura_a_django(dueno):
            continue
        yield prefijo + nombre, firma(objeto) if se_llama and callable(objeto) else None
        if es_clase:
            yield from _nombres(objeto, nodo.body, f"{prefijo}{nombre}.")


def _configura_a_django(clase):
    """Whether its attributes, such as `list_display`, are for Django to read and for no caller."""
    from django.db.models import Choices, Model

    de_django = any(base.__module__.startswith("django.") for base in clase.__mro__)
    return de_django and not issubclass(clase, Model | Choices)


def modulos(raiz):
    hallados = {}
    for ruta in fuentes(raiz):
        partes = ruta.relative_to(raiz).with_suffix("").parts
        partes = partes[:-1] if partes[-1] == "__init__" else partes
        if "migrations" not in partes and not any(parte.startswith("_") for parte in partes):
            nombre = ".".join(partes)
            cuerpo = ast.parse(ruta.read_bytes()).body
            hallados[nombre] = dict(_nombres(import_module(nombre), cuerpo))
    return hallados


def migraciones(raiz):
    return {
        ruta.relative_to(raiz).as_posix(): hashlib.sha256(ruta.read_bytes()).hexdigest()
        for ruta in fuentes(raiz)
        if ruta.parent.name == "migrations" and ruta.stem != "__init__"
    }


def ordenes():
    from nucleo.comandos import COMANDOS

    return {
        c.nombre: {
            "argumentos": len(c.argumentos),
            "obligatorios": c.obligatorios,
            "opciones": list(c.opciones),
            "resto": c.resto,
            "publico": c.publico,
        }
        for _, c in sorted(COMANDOS.items())
    }


def banderas(orden):
    """A `manage.py` command's flags by name, and its positional arguments as `#1`, `#2`…"""
    from django.core.management import get_commands, load_command_class

    analizador = load_command_class(get_commands()[orden], orden).create_parser("manage.py", orden)
    halladas, posicionales = {}, 0
    for accion in analizador._actions:
        posicionales += not accion.option_strings
        for nombre in accion.option_strings or [f"#{posicionales}"]:
            halladas[nombre] = {
                "valores": 1 if accion.nargs is None else accion.nargs,
                "obligatoria": accion.required,
                "opciones": accion.choices and [str(opcion) for opcion in accion.choices],
            }
    return halladas


def gestion(raiz):
    from django.core.management import get_commands

    propias = sorted(orden for orden, app in get_commands().items() if app in paquetes(raiz))
    return {orden: banderas(orden) for orden in propias}


def rutas(patrones=None, prefijo="/"):
    from django.urls import get_resolver

    for patron in get_resolver().url_patterns if patrones is None else patrones:
        ruta = prefijo + str(patron.pattern)
        if hasattr(patron, "url_patterns"):
            yield from rutas(patron.url_patterns, ruta)
        elif apps := re.fullmatch(r"(.*)\^\(\?P<app_label>(.*)\)/\$", ruta):
            yield from (f"{apps[1]}{app}/" for app in apps[2].split("|"))
        elif "(?P<" not in ruta:  # The others are catch-alls, which answer 404.
            yield ruta


def operaciones():
    """The HTTP API, as `METHOD /path`."""
    from pokebatalla.api import api

    return sorted(
        f"{metodo.upper()} {HUECO.sub('{}', ruta)}"
        for ruta, metodos in api.get_openapi_schema()["paths"].items()
        for metodo in metodos
    )


def _nodos(raiz):
    for ruta in fuentes(raiz):
        yield from ast.walk(ast.parse(ruta.read_bytes()))


def _codigos_y_variables(raiz):
    codigos, variables = set(), set()
    for nodo in _nodos(raiz):
        match nodo:
            case ast.Call(
                func=ast.Name("ErrorDeJuego") | ast.Attribute(attr="__init__"),
                args=[ast.Constant(str(codigo)), _, *_],
            ) if re.fullmatch("[a-z_]+", codigo):
                codigos.add(codigo)
            case ast.Constant(str(texto)) if re.fullmatch("POKEBATALLA_[A-Z_]+", texto):
                variables.add(texto)
    # The page also lists the codes that are built some other way.
    pagina = (raiz / "docs/errors.md").read_text(encoding="utf-8")
    for celda in re.findall(r"^\| (`.*?) \|", pagina, re.MULTILINE):
        codigos.update(re.findall("`([a-z_]+)`", celda))
    return {"errores": sorted(codigos), "variables": sorted(variables)}


def inventariar(raiz):
    return {
        "ordenes": ordenes(),
        "gestion": gestion(raiz),
        "rutas": sorted(set(rutas())),
        "api": operaciones(),
        **_codigos_y_variables(raiz),
        "migraciones": migraciones(raiz),
        "modulos": modulos(raiz),
    }


def _texto(valor, nivel=0):
    """JSON with one entry a line, down to the second level."""
    if nivel == 2:
        return json.dumps(valor, ensure_ascii=False)
    if isinstance(valor, list):
        return "[\n" + ",\n".join(json.dumps(v) for v in valor) + "\n]"
    return "{\n" + ",\n".join(f'"{k}": {_texto(v, nivel + 1)}' for k, v in valor.items()) + "\n}"


def main():
    analizador = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    analizador.add_argument("copia", type=Path, help="a checkout of the release")
    analizador.add_argument("destino", type=Path, help="the folder for inventario.json")
    argumentos = analizador.parse_args()
    raiz = argumentos.copia.resolve()
    sys.path.insert(0, str(raiz))
    with tempfile.TemporaryDirectory() as datos:
        os.environ.update(POKEBATALLA_DATOS=datos, DJANGO_SETTINGS_MODULE="pokebatalla.settings")
        import_module("django").setup()
        texto = _texto(inventariar(raiz))
    argumentos.destino.mkdir(parents=True, exist_ok=True)
    (argumentos.destino / "inventario.json").write_text(texto + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
