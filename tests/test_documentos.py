"""The reference pages keep up with the code."""

import ast
import re
from pathlib import Path

from nucleo.comandos import COMANDOS

RAIZ = Path(__file__).parents[1]
PAQUETES = (
    "pokebatalla",
    "nucleo",
    "entrenadores",
    "nodos",
    "sobres",
    "batallas",
    "laberintos",
    "duelos",
    "torneos",
    "academia",
    "taller",
    "aulas",
)
# These stop a command of `manage.py`. They are printed, and no client ever sees their code.
SOLO_EN_LA_TERMINAL = (
    "lanzador",
    "servidor",
    "entrada.py",
    "management",
    "caos",
    "demo.py",
    "caja",
)


def codigos_de_error():
    for paquete in PAQUETES:
        for ruta in (RAIZ / paquete).rglob("*.py"):
            if not set(ruta.relative_to(RAIZ).parts) & set(SOLO_EN_LA_TERMINAL):
                for nodo in ast.walk(ast.parse(ruta.read_bytes())):
                    match nodo:
                        case ast.Call(
                            func=ast.Name("ErrorDeJuego") | ast.Attribute(attr="__init__"),
                            args=[ast.Constant(str(codigo)), _, *_],
                        ) if re.fullmatch("[a-z_]+", codigo):
                            yield codigo


def test_cada_codigo_de_error_esta_en_su_pagina():
    pagina = (RAIZ / "docs/errors.md").read_text(encoding="utf-8")
    codigos = set(codigos_de_error())
    assert {"ya_elegiste", "mensaje_invalido"} <= codigos
    assert sorted(codigo for codigo in codigos if f"`{codigo}`" not in pagina) == []


def test_cada_orden_esta_documentada():
    paginas = "".join(ruta.read_text(encoding="utf-8") for ruta in (RAIZ / "docs").glob("*.md"))
    assert [c.nombre for c in COMANDOS.values() if f"`{c.nombre}" not in paginas] == []


def test_ningun_enlace_de_la_documentacion_esta_roto():
    enlaces = [
        pagina.parent / destino
        for pagina in (*RAIZ.glob("*.md"), *(RAIZ / "docs").glob("*.md"))
        for destino in re.findall(
            r"\]\((?!https?:|[#\"])([^)#]+)", pagina.read_text(encoding="utf-8")
        )
    ]
    assert enlaces
    assert [enlace for enlace in enlaces if not enlace.exists()] == []
