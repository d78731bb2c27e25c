"""A program written against a release keeps working. Each test lists all that it finds broken.

To move or rename something, give its old name a line in `nucleo/nombres_antiguos.py`.
"""

import hashlib
import inspect
import json
import re
import sys
from dataclasses import dataclass, field
from importlib import import_module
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


@dataclass
class Firma:
    asincrona: bool = False
    por_puesto: list = field(default_factory=list)
    por_nombre: set = field(default_factory=set)
    obligatorios: set = field(default_factory=set)
    comodines: set = field(default_factory=set)

    @classmethod
    def leer(cls, texto):
        firma, solo_por_nombre = cls(), False
        for pieza in texto.split():
            nombre = pieza.rstrip("=")
            if pieza == "async":
                firma.asincrona = True
            elif pieza == "/":
                firma.por_nombre.clear()
            elif pieza.startswith("*"):
                solo_por_nombre = True
                if pieza != "*":
                    firma.comodines.add("**" if pieza.startswith("**") else "*")
            else:
                firma.por_nombre.add(nombre)
                if not solo_por_nombre:
                    firma.por_puesto.append(nombre)
                if nombre == pieza:
                    firma.obligatorios.add(nombre)
        return firma


def incompatibilidad(antigua, actual):
    """Why some call that fitted the old signature does not fit today's, or None."""
    antes, ahora = Firma.leer(antigua), Firma.leer(actual)
    if antes.asincrona != ahora.asincrona:
        return "one is a coroutine and the other is not"
    if perdidos := antes.comodines - ahora.comodines:
        return f"it no longer takes {min(perdidos)}"
    hoy_se_llama = {}
    for puesto, nombre in enumerate(antes.por_puesto):
        if puesto < len(ahora.por_puesto):
            hoy_se_llama[nombre] = ahora.por_puesto[puesto]
            if nombre in antes.por_nombre - {"self"} and hoy_se_llama[nombre] != nombre:
                return f"argument {puesto + 1} is no longer `{nombre}`"
        elif "*" not in ahora.comodines:
            return f"`{nombre}` cannot be passed by position"
    if "**" not in ahora.comodines and (perdidos := antes.por_nombre - ahora.por_nombre - {"self"}):
        return f"`{min(perdidos)}` cannot be passed by name"
    if nuevos := ahora.obligatorios - {hoy_se_llama.get(n, n) for n in antes.obligatorios}:
        return f"`{min(nuevos)}` needs a default"
    return None


@pytest.mark.parametrize(
    ("antigua", "actual", "compatible"),
    [
        ("a b=", "a b= c= * d=", True),
        ("a * b", "a b=", True),
        ("a /", "x", True),
        ("a b", "*args **kwargs", True),
        ("a b", "b a", False),
        ("a", "x", False),
        ("a", "a /", False),
        ("a b=", "a b", False),
        ("a b=", "a", False),
        ("a b", "a * b", False),
        ("a", "a * b", False),
        ("a **resto", "a", False),
        ("a", "async a", False),
    ],
)
def test_una_firma_es_compatible_si_admite_todas_las_llamadas_antiguas(antigua, actual, compatible):
    assert (incompatibilidad(antigua, actual) is None) == compatible


def es_un_campo(clase, nombre):
    """A dataclass's field, or a TypedDict's key, is no attribute of its class."""
    return any(nombre in inspect.get_annotations(base) for base in getattr(clase, "__mro__", ()))


def roturas_del_modulo(ruta, nombres):
    try:
        objetos = {"": import_module(ruta)}
    except ImportError as error:
        yield f"{ruta}: cannot be imported ({error})"
        return
    for nombre, antigua in nombres.items():
        de_quien, _, atributo = nombre.rpartition(".")
        if de_quien not in objetos:
            continue  # Its class is gone, and has been reported.
        try:
            objetos[nombre] = getattr(objetos[de_quien], atributo)
        except AttributeError:
            if antigua is not None or not es_un_campo(objetos[de_quien], atributo):
                yield f"{ruta}.{nombre}: is gone"
            continue
        if antigua is None:
            continue
        if not callable(objetos[nombre]):
            yield f"{ruta}.{nombre}: can no longer be called"
        elif (actual := inventario.firma(objetos[nombre])) is not None and (
            motivo := incompatibilidad(antigua, actual)
        ):
            yield f"{ruta}.{nombre}: {motivo}; it took ({antigua}), and takes ({actual})"


def test_cada_nombre_publico_responde_y_admite_sus_argumentos(publicado):
    modulos = publicado["modulos"]
    exigir_intacto(r for ruta in modulos for r in roturas_del_modulo(ruta, modulos[ruta]))


def test_una_ruta_antigua_da_el_mismo_modulo_y_no_una_copia(publicado):
    """A copy would register its commands, painters and models a second time."""

    def roturas():
        for ruta in publicado["modulos"]:
            try:
                modulo = import_module(ruta)
            except ImportError:
                continue  # The test above reports it.
            if archivo := getattr(modulo, "__file__", None):
                partes = Path(archivo).relative_to(RAIZ).with_suffix("").parts
                real = ".".join(partes).removesuffix(".__init__")
                if import_module(real) is not modulo or sys.modules[ruta] is not modulo:
                    yield f"{ruta}: is a second copy of {real}"

    exigir_intacto(roturas())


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
