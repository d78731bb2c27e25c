from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from batallas.bots import DIFICULTADES, armar_equipo
from batallas.motor.estado import Accion
from benchmarks.bots import de_novato, elegir, en_espejo, enfrentar
from entrenadores.fichas import FichaDeMovimiento
from entrenadores.reglas import Ejemplar
from tests.apoyo.combate import catalogo_de, comienzos, empezar, especie, jugar, pokemon, tablas


def equipo(catalogo, nombres, nivel=10):
    return [Ejemplar.de(catalogo.especies[nombre], nivel) for nombre in nombres.split()]


@pytest.mark.parametrize("dificultad", DIFICULTADES)
@settings(max_examples=12)
@given(comienzos, tablas, st.integers(0, 2))
def test_un_bot_elige_algo_legal_con_cualquier_catalogo(dificultad, comienzo, tabla, cuantas):
    # The battle's species are missing from the catalogue, or no longer what they were.
    editado = catalogo_de(
        *[especie("rojo1", movimientos=()), especie("azul2")][:cuantas], tabla=tabla
    )
    azar = Random(1)

    def con_bot(estado, lado):
        accion = elegir(dificultad, estado, lado, editado, azar)
        assert accion in estado.acciones(lado)
        assert accion is not Accion.PASAR
        return accion

    jugar(comienzo._replace(turno=270), "s", con_bot)


def test_facil_prueba_de_todo(catalogo_puro):
    estado = empezar(*en_espejo(catalogo_puro, Random(1)))
    elegidas = {elegir("facil", estado, 0, catalogo_puro, Random(n)) for n in range(60)}
    assert elegidas == set(estado.acciones(0)) - {Accion.PASAR}


@pytest.mark.parametrize("especie_rival", ["pez", "renombrado_en_plena_batalla"])
def test_normal_elige_el_mayor_dano_y_no_el_mayor_poder(especie_rival):
    movimientos = FichaDeMovimiento("mazo", "lucha", 90), FichaDeMovimiento("hoja", "planta", 60)
    catalogo = catalogo_de(especie("pez", tipos=("agua",)), tabla={"planta": {"agua": 2.0}})
    rival = pokemon(especie_rival, tipos=("agua",))
    estado = empezar([pokemon(movimientos=movimientos)], [rival], catalogo.tabla)
    assert elegir("normal", estado, 0, catalogo, Random(1)) is Accion.ATAQUE_2


def test_dificil_cambia_ante_un_mal_cruce_y_se_queda_ante_uno_bueno(catalogo_puro):
    def ante(rival):
        propio = equipo(catalogo_puro, "geodude pidgey oddish")
        estado = empezar(propio, equipo(catalogo_puro, f"{rival} rattata rattata"))
        return elegir("dificil", estado, 0, catalogo_puro, Random(1))

    assert ante("poliwag") is Accion.CAMBIO_3
    assert ante("spearow").movimiento is not None


def test_normal_gana_a_facil_nueve_de_cada_diez_veces_con_equipos_iguales():
    assert enfrentar(("normal", "facil"), en_espejo, range(100))["gana"] >= 90


@pytest.mark.lento(4)
def test_dificil_gana_a_normal_con_el_equipo_que_trae_a_una_practica():
    # With mirrored teams its edge is too small to show in a few battles: the benchmark has that.
    assert enfrentar(("normal", "dificil"), de_novato, range(80))["pierde"] >= 0.55 * 80


def test_un_novato_que_juega_como_normal_le_gana_la_mitad_de_las_veces():
    assert 120 <= enfrentar(("normal", "normal"), de_novato, range(300))["gana"] <= 180


def test_el_equipo_del_bot_se_parece_en_nivel_y_fuerza_al_de_cualquier_jugador(catalogo_puro):
    azar = Random(3)
    for ficha in catalogo_puro.especies.values():
        rival = [Ejemplar.de(ficha, nivel, id=7, xp=5) for nivel in (5, 10, 40)]
        propio = armar_equipo(catalogo_puro, rival, azar)
        assert len({p.especie for p in propio}) == 3
        for uno, otro in zip(propio, rival, strict=True):
            assert (uno.id, uno.experiencia) == (0, 0)
            assert abs(uno.nivel - otro.nivel) <= 4
            assert uno.fuerza == pytest.approx(otro.fuerza, rel=0.15)


def test_con_una_sola_especie_el_nivel_compensa_la_fuerza():
    rival = [pokemon(ataque=ataque) for ataque in (20, 100, 2000)]
    propio = armar_equipo(catalogo_de(especie("unica")), rival, Random(1))
    assert [(p.especie, p.nivel) for p in propio] == [("unica", 5), ("unica", 10), ("unica", 50)]


def test_sin_especies_que_puedan_luchar_el_bot_copia_el_equipo_del_jugador():
    catalogo = catalogo_de(especie("manca", movimientos=()))
    assert armar_equipo(catalogo, [pokemon(id=4)] * 3, Random(1)) == [pokemon(id=0)] * 3
