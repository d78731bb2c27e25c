"""Lists what a release's user docs show to programs, for `test_interfaz.py` to hold us to.

git worktree add ../publicado COMMIT
.venv/bin/python tests/publicado/inventario.py ../publicado tests/publicado/COMMIT
"""

import argparse
import hashlib
import json
import os
import re
import sys
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path

HUECO = re.compile(r"<[^>]+>|\{[^}]+\}")
# The contributors' pages, which promise nothing.
INTERNAS = {"architecture", "contributing", "pages", "performance", "testing"}
# Copied by hand from `client.md` and `bots.md`: each name, and the arguments that they show.
PYTHON = {
    "pokebatalla.bots:Vista": [],
    "pokebatalla.bots:imaginar": ["vista", "semilla"],
    "pokebatalla.bots:normal": ["vista"],
    "pokebatalla.bots.codificacion:lineas": ["vista"],
    "pokebatalla.bots.entorno:env": ["variante"],
    "pokebatalla.bots.entorno:observar": ["vista"],
    "pokebatalla.bots.entorno:parallel_env": ["variante"],
    "pokebatalla.cliente:Cliente": ["servidor", "huella", "paciencia"],
    "pokebatalla.cliente:Cliente.conectar": ["usuario", "clave"],
    "pokebatalla.cliente:Cliente.esperar": [],
    "pokebatalla.cliente:Cliente.eventos": [],
    "pokebatalla.cliente:Cliente.orden": ["linea"],
    "pokebatalla.cliente:Cliente.pedir": ["linea"],
    "pokebatalla.cliente:ErrorDeJuego": [],
    "pokebatalla.cliente:Respuesta": [],
}


def paquetes(raiz):
    proyecto = tomllib.loads((raiz / "pyproject.toml").read_text(encoding="utf-8"))
    return proyecto["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def fuentes(raiz):
    return sorted(ruta for paquete in paquetes(raiz) for ruta in (raiz / paquete).rglob("*.py"))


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


def inventariar(raiz):
    paginas = [raiz / "README.md", *(raiz / "docs").glob("*.md")]
    docs = "\n".join(p.read_text(encoding="utf-8") for p in paginas if p.stem not in INTERNAS)
    errores = re.findall(r"^\| (`.*?) \|", (raiz / "docs/errors.md").read_text("utf-8"), re.M)

    def se_muestra(ruta):
        patron = r"[^/\s`]+".join(map(re.escape, HUECO.split(ruta)))
        return re.search(patron + r"(?![\w/-])", docs)

    def se_explica(bandera):
        return bandera[0] == "#" or re.search(rf"(?<![\w-]){bandera}\b", docs)

    return {
        "ordenes": ordenes(),
        "gestion": {
            orden: {b: datos for b, datos in suyas.items() if se_explica(b)}
            for orden, suyas in gestion(raiz).items()
        },
        "rutas": sorted(filter(se_muestra, set(rutas()))),
        "api": operaciones(),  # `/api/docs` shows them all.
        "errores": sorted(set(re.findall("`([a-z_]+)`", " ".join(errores)))),
        "variables": sorted(set(re.findall("POKEBATALLA_[A-Z_]+", docs))),
        "migraciones": migraciones(raiz),
        "python": PYTHON,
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
