from fractions import Fraction
from math import prod, trunc

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from batallas.motor.azar import tirar
from batallas.motor.dano import dano, dano_base, efectividad
from entrenadores.fichas import FACTORES, FichaDeMovimiento
from entrenadores.reglas import Ejemplar
from tests.apoyo.combate import estadisticas, niveles, pokemon

TABLA = {"fuego": {"planta": 2.0, "bicho": 2.0, "agua": 0.5, "roca": 0.5}}
LLAMA = FichaDeMovimiento("llama", "fuego", 150)  # A base damage of 20 between two `pokemon()`.


def golpear(defiende, ataca=("normal",), porcentaje=100):
    factor = efectividad(TABLA, LLAMA.tipo, defiende)
    return dano(pokemon(tipos=ataca), pokemon(tipos=defiende), LLAMA, factor, porcentaje)


@pytest.mark.parametrize(
    ("nivel", "poder", "ataque", "defensa", "esperado"),
    [(10, 55, 60, 44, 11), (16, 40, 75, 56, 11), (20, 90, 130, 60, 41)],
)
def test_el_dano_base_es_exacto_donde_los_decimales_fallan(nivel, poder, ataque, defensa, esperado):
    assert dano_base(nivel, poder, ataque, defensa) == esperado


@pytest.mark.parametrize(
    ("defiende", "esperado"), [("planta", 40), ("agua", 10), ("normal", 20)], ids=str
)
def test_fuerte_dobla_debil_reduce_a_la_mitad_y_neutro_no_cambia(defiende, esperado):
    assert golpear((defiende,)) == esperado


@pytest.mark.parametrize(
    ("defiende", "esperado"),
    [
        (("planta", "bicho"), 80),
        (("planta", "normal"), 40),
        (("planta", "agua"), 20),
        (("agua", "roca"), 5),
    ],
)
def test_con_dos_tipos_los_modificadores_se_multiplican(defiende, esperado):
    assert golpear(defiende) == golpear(defiende[::-1]) == esperado


def test_un_tipo_sin_fila_en_la_tabla_es_neutro():
    assert efectividad(TABLA, "hielo", ("planta", "agua")) == 1


@pytest.mark.parametrize("ataca", [("fuego",), ("fuego", "volador"), ("volador", "fuego")])
def test_un_movimiento_de_un_tipo_propio_hace_la_mitad_mas(ataca):
    assert golpear(("normal",), ataca) == 30


def test_se_trunca_una_sola_vez_al_final():
    # 20 × 0.25 × 1.5 × 0.95 = 7.125. Truncating after the 1.5 would give 6.
    assert golpear(("agua", "roca"), ("fuego",), porcentaje=95) == 7


def test_un_ataque_hace_al_menos_un_punto():
    roce = FichaDeMovimiento("roce", "fuego", 1)
    assert dano(pokemon(ataque=1), pokemon(defensa=999), roce, 0.25, 85) == 1


@settings(max_examples=400)
@given(
    niveles,
    estadisticas,
    estadisticas,
    estadisticas,
    st.lists(st.sampled_from(FACTORES), min_size=1, max_size=2),
    st.booleans(),
    st.integers(85, 100),
)
@example(10, 55, 60, 44, [1.0], False, 100)
def test_el_dano_es_la_formula_en_fracciones(nivel, poder, ataque, defensa, factores, stab, azar):
    base = trunc((Fraction(2 * nivel, 5) + 2) * poder * Fraction(ataque, defensa) / 50 + 2)
    modificadores = prod(map(Fraction, factores)) * (Fraction(3, 2) if stab else 1)
    esperado = max(1, trunc(base * modificadores * Fraction(azar, 100)))

    atacante = pokemon(nivel=nivel, ataque=ataque, tipos=("fuego" if stab else "agua",))
    movimiento = FichaDeMovimiento("llama", "fuego", poder)
    assert dano(atacante, pokemon(defensa=defensa), movimiento, prod(factores), azar) == esperado


def test_el_factor_aleatorio_recorre_de_85_a_100_en_cada_lado():
    tiradas = [tirar("semilla", turno).porcentajes for turno in range(1, 301)]
    assert {uno for uno, _ in tiradas} == {otro for _, otro in tiradas} == set(range(85, 101))
    assert any(uno != otro for uno, otro in tiradas)


def test_las_ascuas_de_charmander_quitan_de_17_a_21_a_bulbasaur(catalogo_puro):
    charmander, bulbasaur = (
        Ejemplar.de(catalogo_puro.especies[nombre], 10) for nombre in ("charmander", "bulbasaur")
    )
    (ascuas,) = (m for m in charmander.movimientos if m.nombre == "ascuas")
    factor = efectividad(catalogo_puro.tabla, ascuas.tipo, bulbasaur.tipos)
    assert (charmander.salud_maxima, bulbasaur.salud_maxima) == (69, 75)
    assert [dano(charmander, bulbasaur, ascuas, factor, azar) for azar in (85, 100)] == [17, 21]
