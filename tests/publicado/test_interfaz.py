"""What a release's user docs show keeps working. Each test lists all that it finds broken."""

import hashlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest
from django.core.management import get_commands
from django.urls import Resolver404, resolve

from nucleo.comandos import buscar
from nucleo.errores import ErrorDeJuego
from tests.publicado import inventario
from tests.publicado.inventario import HUECO

RAIZ = Path(__file__).parents[2]
INVENTARIOS = sorted(Path(__file__).parent.glob("*/inventario.json"))


@pytest.fixture(scope="module", params=INVENTARIOS, ids=lambda ruta: ruta.parent.name)
def publicado(request):
    return json.loads(request.param.read_bytes())


def exigir_intacto(roturas):
    if roturas := list(roturas):
        pytest.fail(f"{len(roturas)} broken:\n" + "\n".join(roturas), pytrace=False)


def test_cada_nombre_de_python_responde_y_admite_sus_argumentos(publicado):
    for nombre, argumentos in publicado["python"].items():
        objeto = pkgutil.resolve_name(nombre)
        if argumentos:
            firma = inspect.signature(objeto)
            assert [a for a in firma.parameters if a != "self"][: len(argumentos)] == argumentos


def test_cada_orden_del_socket_admite_lo_que_admitia(publicado):
    def roturas():
        for nombre, antes in publicado["ordenes"].items():
            try:
                ahora, sobra = buscar(nombre)
            except ErrorDeJuego:
                ahora, sobra = None, ""
            if ahora is None or sobra:
                yield f"{nombre}: is gone"
                continue
            if len(ahora.argumentos) < antes["argumentos"]:
                yield f"{nombre}: takes fewer arguments"
            if ahora.obligatorios > antes["obligatorios"]:
                yield f"{nombre}: requires more arguments"
            if antes["resto"] and not (
                ahora.resto and len(ahora.argumentos) == antes["argumentos"]
            ):
                yield f"{nombre}: its last argument no longer takes the rest of the line"
            if antes["publico"] and not ahora.publico:
                yield f"{nombre}: now needs a session"
            for opcion in set(antes["opciones"]) - set(ahora.opciones):
                yield f"{nombre}: has lost the option {opcion}="

    exigir_intacto(roturas())


def test_cada_orden_de_manage_conserva_sus_banderas(publicado):
    # For each `nargs`, those that take whatever it took.
    mas_amplios = {0: ["?", "*"], 1: ["?", "*", "+"], "?": ["*"], "+": ["*"]}

    def roturas():
        for orden, antiguas in publicado["gestion"].items():
            if orden not in get_commands():
                yield f"{orden}: is gone"
                continue
            actuales = inventario.banderas(orden)
            for nombre, antes in antiguas.items():
                if (ahora := actuales.get(nombre)) is None:
                    yield f"{orden} {nombre}: is gone"
                    continue
                valores = antes["valores"]
                if ahora["valores"] not in [valores, *mas_amplios.get(valores, [])]:
                    yield f"{orden} {nombre}: takes another number of values"
                if ahora["opciones"] and not set(antes["opciones"] or "*") <= {*ahora["opciones"]}:
                    yield f"{orden} {nombre}: takes fewer choices"
            for nombre, ahora in actuales.items():
                if ahora["obligatoria"] and not antiguas.get(nombre, {}).get("obligatoria"):
                    yield f"{orden} {nombre}: is now required"

    exigir_intacto(roturas())


def test_cada_direccion_sigue_teniendo_su_vista(publicado):
    def palabras(ruta):
        return set(re.findall(r"[\w.-]+", HUECO.sub("", ruta.replace("(?P<app_label>", "|"))))

    def roturas():
        for ruta in publicado["rutas"]:
            try:
                hallada = resolve(HUECO.sub("1", ruta))
            except Resolver404:
                yield f"{ruta}: is gone"
                continue
            if not palabras(ruta) <= palabras(hallada.route):
                yield f"{ruta}: is gone, and falls into /{hallada.route}"
        for operacion in sorted(set(publicado["api"]) - set(inventario.operaciones())):
            yield f"{operacion}: is gone"

    exigir_intacto(roturas())


def test_cada_codigo_de_error_y_cada_variable_de_entorno_siguen_en_uso(publicado):
    fuente = "".join(ruta.read_text(encoding="utf-8") for ruta in inventario.fuentes(RAIZ))
    literales = set(re.findall(r'(?="(\w+)")', fuente))
    nombres = publicado["errores"] + publicado["variables"]
    exigir_intacto(f"{nombre}: is gone" for nombre in nombres if nombre not in literales)


def test_ninguna_migracion_publicada_cambia(publicado):
    exigir_intacto(
        f"{ruta}: was edited, renamed or removed"
        for ruta, huella in publicado["migraciones"].items()
        if not (RAIZ / ruta).exists()
        or hashlib.sha256((RAIZ / ruta).read_bytes()).hexdigest() != huella
    )
