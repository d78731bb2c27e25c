"""Whatever a file holds, it goes in whole or not at all, and what went in can be read back."""

import copy
import json

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nucleo.archivos import registrados
from pokebatalla.archivos.cuentas import claves
from pokebatalla.archivos.fusion import fusionar
from tests.apoyo.archivos import CLAVE_1234, aceptado, importar, libro_cuadra

NUMEROS = {"salud_base": 9, "ataque_base": 9, "defensa_base": 9, "velocidad_base": 9}
MUESTRAS = {
    "tienda.dat": {
        "formato": 1,
        "sobres": [
            {"tipo": "oro", "precio": 9, "minimo": 3, "probabilidades": {"comun": 60, "raro": 40}},
            {"tipo": "basico", "precio": 8, "comun": 0.5, "epico": 0.5},
        ],
        "retirados": [{"tipo": "avanzado", "precio": 7}],
    },
    "pokemon.dat": {
        "especies": [
            {
                "especie": "brumin",
                "tipos": ["agua"],
                "stats": NUMEROS,
                "rareza": "raro",
                "movimientos": ["ola", {"nombre": "gota", "tipo": "agua", "poder": 9}],
                "evolucion": {"a": "mew", "nivel": 9},
            }
        ],
        "movimientos": [{"nombre": "ola", "tipo": "agua", "poder": 9}],
        "tipos": {"agua": {"fuego": 2, "debil": ["agua"]}},
    },
    "trainers.dat": {
        "entrenadores": [
            {
                "usuario": "rita",
                "id": 3,
                "clave": CLAVE_1234,
                "monedas": 9,
                "elo": 9,
                "revision": 2,
                "inventario": [{"id": 4, "especie": "onix", "nivel": 9}, "abra", "mew"],
                "sobres_pendientes": [{"id": 5, "tipo": "basico", "gratis": True}],
                "equipos_guardados": {"x": [4, "abra", {"id": 8, "especie": "muk", "falta": True}]},
                "equipo_cargado": {"nombre": "x", "pokemon": [4, "abra", "mew"]},
                "logros": [{"juego": "duelos", "clave": "plaza", "datos": {"veces": 1}}],
            },
            {"usuario": "eva", "clave": "x", "inventario": {"onix": 2}, "sobres": 1},
        ]
    },
    "battles.log": [
        {
            "id": 4,
            "fecha": "2024-05-01T10:00:00Z",
            "jugadores": ["ana", "eva"],
            "ganador": "ana",
            "duracion": 9.5,
            "turnos": 9,
            "elo": [9, None],
        }
    ],
}
RAROS = [None, True, 0, -1, 4, 2**31, 2**63, 10**30, 1.5, float("nan"), float("inf"), 1e308]
RAROS += ["", " ", "4", "onix", "basico", "\0", "\ud800", "\x1b[31m", "{x}", "x" * 300, "1e99"]
RAROS += ["0001-01-01T00:00:00+05:00", "²"]
nombres = st.sampled_from(["id", "nombre", "tipo", "especie", "ID", "pokemon", "", "\ud800", "²"])
basura = st.recursive(
    st.sampled_from(RAROS) | st.text(max_size=5),
    lambda hijos: st.lists(hijos, max_size=3) | st.dictionaries(nombres, hijos, max_size=3),
    max_leaves=4,
)


def lugares(valor):
    if isinstance(valor, dict | list):
        for clave in list(valor) if isinstance(valor, dict) else range(len(valor)):
            yield valor, clave
            yield from lugares(valor[clave])


@st.composite
def estropeado(draw, muestra):
    raiz = [json.loads(json.dumps(muestra))]
    for _ in range(draw(st.integers(1, 2))):
        posibles = list(lugares(raiz))
        padre, clave = posibles[draw(st.integers(0, 10**6)) % len(posibles)]
        accion = draw(st.sampled_from(["cambiar", "cambiar", "quitar", "repetir"]))
        if accion == "cambiar" or padre is raiz:
            padre[clave] = draw(basura)
        elif accion == "quitar":
            del padre[clave]
        elif isinstance(padre, list):
            padre.append(copy.deepcopy(padre[clave]))
        else:
            padre[draw(nombres)] = copy.deepcopy(padre[clave])
    return raiz[0]


@pytest.mark.parametrize("nombre", MUESTRAS)
def test_las_muestras_sin_estropear_son_validas(catalogo, nombre):
    assert aceptado(MUESTRAS[nombre]).archivo == nombre


@pytest.mark.parametrize("nombre", MUESTRAS)
@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(datos=st.data(), omitir=st.booleans())
@pytest.mark.lento(3)
def test_un_archivo_estropeado_entra_entero_o_no_entra(
    catalogo, monkeypatch, nombre, datos, omitir
):
    monkeypatch.setattr(claves, "make_password", lambda clave: CLAVE_1234)
    documento, exportar = datos.draw(estropeado(MUESTRAS[nombre])), registrados()[nombre].exportar
    with transaction.atomic():
        antes = exportar()
        informe = importar(documento, omitir_invalidos=omitir)
        despues = exportar()
        for nota in informe.problemas + informe.avisos + informe.altas + informe.cambios:
            assert nota.isprintable() and "La base de datos" not in nota
        if not informe.aceptado:
            assert informe.problemas and despues == antes
        elif despues != antes:
            assert libro_cuadra()
            for repetido in (aceptado(despues), aceptado(documento, omitir_invalidos=omitir)):
                assert repetido.altas == []
            assert exportar() == despues
        transaction.set_rollback(True)


precios = st.dictionaries(st.sampled_from("abcd"), st.integers(1, 3))


@given(precios, precios, precios)
def test_al_fusionar_gana_la_edicion_y_lo_que_no_toco_sigue_como_esta(base, editado, actual):
    def tienda(mapa):
        return {"sobres": [{"tipo": t, "precio": p} for t, p in {"fijo": 1, **mapa}.items()]}

    fusion = fusionar(tienda(base), tienda(editado), tienda(actual))
    resultado = {sobre["tipo"]: sobre["precio"] for sobre in fusion["sobres"]}
    for tipo in "abcd":
        manda = actual if editado.get(tipo) == base.get(tipo) else editado
        assert resultado.get(tipo) == manda.get(tipo)
