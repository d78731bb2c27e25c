import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrenadores.reglas import Ejemplar, progresar, puntos_de_elo, xp_requerida
from tests.apoyo.combate import catalogo_de, especie, niveles

LARVA = especie("larva", evolucion_a="pupa", nivel_evolucion=12)
PUPA = especie("pupa", evolucion_a="polilla", nivel_evolucion=14)
POLILLA = especie("polilla")
CATALOGO = catalogo_de(LARVA, PUPA, POLILLA)


def test_cada_nivel_suma_3_de_salud_y_2_a_lo_demas():
    base = especie("x", salud_base=39, ataque_base=52, defensa_base=43, velocidad_base=65)
    p = Ejemplar.de(base, 10)
    assert (p.salud_maxima, p.ataque, p.defensa, p.velocidad) == (69, 72, 63, 85)


def test_subir_de_nivel_cuesta_50_mas_25_por_nivel():
    assert [xp_requerida(nivel) for nivel in (1, 10, 49)] == [75, 300, 1275]


@pytest.mark.parametrize(
    ("tenia", "ganada", "nivel", "sobrante"),
    [(0, 299, 10, 299), (0, 300, 11, 0), (0, 500, 11, 200), (200, 500, 12, 75)],
)
def test_la_xp_que_sobra_pasa_al_nivel_siguiente(tenia, ganada, nivel, sobrante):
    progreso = progresar(CATALOGO, POLILLA, 10, tenia, ganada)
    assert (progreso.nivel, progreso.experiencia) == (nivel, sobrante)


@pytest.mark.parametrize("nivel", [49, 50])
def test_nadie_pasa_del_nivel_50(nivel):
    progreso = progresar(CATALOGO, POLILLA, nivel, 0, 10**6)
    assert (progreso.nivel, progreso.experiencia) == (50, 0)


def test_evoluciona_al_alcanzar_su_nivel_y_no_antes():
    assert progresar(CATALOGO, LARVA, 11, 0, 324).especie == LARVA
    progreso = progresar(CATALOGO, LARVA, 11, 0, 325)
    assert (progreso.especie, progreso.nivel, progreso.evoluciones) == (PUPA, 12, ("pupa",))


def test_una_batalla_puede_traer_varios_niveles_y_las_dos_evoluciones():
    progreso = progresar(CATALOGO, LARVA, 11, 0, 1100)
    assert (progreso.nivel, progreso.evoluciones) == (14, ("pupa", "polilla"))


@pytest.mark.parametrize("nivel", [20, 50])
def test_la_evolucion_se_comprueba_al_ganar_xp_aunque_no_suba_de_nivel(nivel):
    assert progresar(CATALOGO, LARVA, nivel, 0, 0).especie == LARVA
    assert progresar(CATALOGO, LARVA, nivel, 0, 1).especie == POLILLA


def test_un_ciclo_de_evoluciones_no_cuelga_el_servidor():
    huevo = especie("huevo", evolucion_a="gallina", nivel_evolucion=1)
    gallina = especie("gallina", evolucion_a="huevo", nivel_evolucion=1)
    assert progresar(catalogo_de(huevo, gallina), huevo, 10, 0, 1).evoluciones == ("gallina",)


def test_un_caterpie_de_sobre_evoluciona_tras_su_primera_batalla(catalogo_puro):
    progreso = progresar(catalogo_puro, catalogo_puro.especies["caterpie"], 10, 0, 300)
    assert progreso.evoluciones == ("metapod", "butterfree")
    assert progreso.especie == catalogo_puro.especies["butterfree"]


@given(niveles, st.integers(0, 20_000), st.integers(0, 20_000))
def test_da_igual_ganar_la_xp_de_una_vez_que_en_dos(nivel, una, otra):
    medio = progresar(CATALOGO, LARVA, nivel, 0, una)
    en_dos = progresar(CATALOGO, medio.especie, medio.nivel, medio.experiencia, otra)
    de_una = progresar(CATALOGO, LARVA, nivel, 0, una + otra)
    assert (en_dos.especie, en_dos.nivel) == (de_una.especie, de_una.nivel)
    assert 0 <= en_dos.experiencia == de_una.experiencia < xp_requerida(de_una.nivel)


@pytest.mark.parametrize(
    ("ganador", "perdedor", "puntos"),
    [(1000, 1000, 16), (1200, 1000, 8), (1000, 1200, 24), (1400, 1000, 3), (1000, 1400, 29)],
)
def test_el_elo_usa_k_32_y_premia_la_sorpresa(ganador, perdedor, puntos):
    assert puntos_de_elo(ganador, perdedor) == puntos


@given(st.integers(0, 3000) | st.integers(-(2**31), 2**31), st.integers(0, 3000))
def test_los_dos_resultados_posibles_se_reparten_los_32_puntos(uno, otro):
    assert 0 <= puntos_de_elo(uno, otro) == 32 - puntos_de_elo(otro, uno) <= 32
