from collections import Counter
from random import Random

import pytest

from sobres.reglas import Receta, sortear
from tests.apoyo.combate import catalogo_de, especie


def receta(comun=70, raro=25, epico=5, minimo=3, maximo=5):
    return Receta(minimo, maximo, {"comun": comun, "raro": raro, "epico": epico})


def surtido(**cuantas):
    return catalogo_de(
        *(especie(f"{r}{n}", rareza=r) for r, total in cuantas.items() for n in range(total))
    )


def abrir(receta, catalogo, veces=200, **opciones):
    azar = Random(7)
    return [sortear(receta, catalogo, azar, **opciones) for _ in range(veces)]


# Mostly epic species: odds that followed the number of species would show at once.
CATALOGO = surtido(comun=2, raro=3, epico=9)


@pytest.mark.parametrize(("minimo", "maximo", "tamanos"), [(3, 5, {3, 4, 5}), (4, 4, {4})])
def test_un_sobre_trae_de_su_minimo_a_su_maximo(minimo, maximo, tamanos):
    assert set(map(len, abrir(receta(minimo=minimo, maximo=maximo), CATALOGO))) == tamanos


@pytest.mark.parametrize("porcentajes", [(70, 25, 5), (40, 45, 15), (0, 97.5, 2.5)])
def test_las_rarezas_salen_con_las_probabilidades_del_sobre(porcentajes):
    salidas = Counter(e.rareza for s in abrir(receta(*porcentajes), CATALOGO, 5000) for e in s)
    medidos = [100 * salidas[rareza] / salidas.total() for rareza in ("comun", "raro", "epico")]
    assert medidos == pytest.approx(porcentajes, abs=1)


def test_una_rareza_al_cero_por_ciento_no_sale_nunca():
    assert {e.rareza for s in abrir(receta(50, 50, 0), CATALOGO) for e in s} == {"comun", "raro"}


def test_la_rareza_se_sortea_para_cada_pokemon():
    assert any(len({e.rareza for e in sobre}) == 3 for sobre in abrir(receta(), CATALOGO))


def test_cualquier_especie_puede_salir(catalogo_puro):
    salidas = {e.nombre for sobre in abrir(receta(), catalogo_puro, 2000) for e in sobre}
    assert salidas == set(catalogo_puro.especies)


def test_un_sobre_comprado_puede_traer_repetidos():
    assert any(len(set(sobre)) < len(sobre) for sobre in abrir(receta(), CATALOGO))


@pytest.mark.parametrize("porcentajes", [(70, 25, 5), (100, 0, 0)])
def test_el_sobre_gratis_no_repite_aunque_se_agoten_sus_rarezas(porcentajes):
    for sobre in abrir(receta(*porcentajes), CATALOGO, distintos=True):
        assert len(set(sobre)) == len(sobre) >= 3


def test_con_menos_de_tres_especies_el_sobre_gratis_repite_para_dar_un_equipo():
    for sobre in abrir(receta(), surtido(comun=2), distintos=True):
        assert len(sobre) >= 3
        assert len(set(sobre)) == 2


def test_un_sobre_pagado_se_abre_aunque_su_rareza_se_haya_quedado_sin_especies():
    assert min(map(len, abrir(receta(0, 0, 100), surtido(comun=4)))) == 3


def test_sin_especies_no_sale_nada():
    assert sortear(receta(), catalogo_de(), Random(1)) == []
