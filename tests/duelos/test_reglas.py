from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from duelos.reglas import combate
from duelos.reglas.duelo import Accion, Estado, Lado, Motivo
from duelos.reglas.elementos import VENCE_A, Elemento, factor
from duelos.reglas.personaje import Ataque, GolpeFuerte, Personaje, amortiguar, dano

FUEGO, AGUA, PLANTA, TIERRA, RAYO, METAL = Elemento
GOLPE = Ataque("Golpe", METAL)
MAZAZO = GolpeFuerte("Mazazo", METAL, control=400, tras=1)


def luchador(*elementos, **cambios):
    base = Personaje("Alguien", 10, 500, 20, 10, 10, elementos or (AGUA,), (GOLPE,))
    return replace(base, **cambios)


def lento(**cambios):
    return luchador(velocidad=1, **cambios)


def empezar(*rivales, jugador=None, semilla="s"):
    return combate.empezar(jugador or luchador(), rivales or (lento(),), semilla)


@pytest.mark.parametrize(
    ("propio", "ataque", "defensor", "esperado"),
    [
        (METAL, FUEGO, [AGUA], 23),
        (METAL, FUEGO, [RAYO], 26),
        (FUEGO, FUEGO, [PLANTA], 38),
        (FUEGO, FUEGO, [RAYO], 29),
        (AGUA, FUEGO, [PLANTA, METAL], 44),
        (AGUA, FUEGO, [PLANTA, AGUA], 26),
        (METAL, FUEGO, [AGUA, TIERRA], 21),
    ],
)
def test_el_dano_sigue_la_formula(propio, ataque, defensor, esperado):
    assert dano(luchador(propio), luchador(*defensor), Ataque("A", ataque), Fraction(1)) == esperado


def test_el_dano_se_redondea_una_sola_vez():
    # 20.75 + 5.4: rounding each term down would give 25.
    assert dano(luchador(control=23), luchador(), GOLPE, Fraction(90, 100)) == 26


def test_el_azar_va_del_85_al_100_por_ciento():
    # With STAB and a double weakness the random term is 36 × r, from 30.6 to 36.
    jugador, rival = luchador(METAL), lento(elementos=(PLANTA, TIERRA))
    duelos = (empezar(rival, jugador=jugador, semilla=str(n)) for n in range(300))
    assert {combate.atacar(d, GOLPE, 1).sucesos[0].dano for d in duelos} == set(range(50, 57))


def test_cada_elemento_vence_a_dos_que_no_le_hacen_mella():
    for elemento, vencidos in VENCE_A.items():
        assert [(factor(elemento, v), factor(v, elemento)) for v in vencidos] == [(2, 0.5)] * 2
        assert factor(elemento, elemento) == 0.5


@pytest.mark.parametrize(
    ("habilidad", "velocidad", "empieza_el_enemigo"),
    [(20, 1, True), (1, 18, False), (9, 11, True), (11, 9, False)],
)
def test_empieza_la_mayor_suma_y_luego_la_mayor_velocidad(habilidad, velocidad, empieza_el_enemigo):
    rival = luchador(habilidad=habilidad, velocidad=velocidad)
    assert {bool(empezar(rival, semilla=str(n)).sucesos) for n in range(20)} == {empieza_el_enemigo}


def test_el_empate_de_iniciativa_se_sortea():
    assert 160 < sum(bool(empezar(luchador(), semilla=str(n)).sucesos) for n in range(400)) < 240


def test_defender_deja_en_la_mitad_un_solo_golpe():
    atacado = combate.atacar(empezar(), GOLPE, 1)
    defendido = combate.defender(empezar(), 1)
    assert defendido.sucesos[1].dano == atacado.sucesos[1].dano // 2
    assert combate.atacar(defendido, GOLPE, 2).sucesos[3].dano >= 25
    assert (amortiguar(1), amortiguar(25)) == (1, 12)


def test_la_guardia_dura_hasta_el_golpe_y_no_se_acumula():
    anunciado = combate.defender(empezar(lento(golpe_fuerte=replace(MAZAZO, tras=0))), 1)
    assert (anunciado.sucesos[-1].accion, anunciado.defendiendo) == (Accion.ANUNCIAR, True)
    # (60 + 400) / 4 + 5.1 to 6, halved.
    assert combate.atacar(anunciado, GOLPE, 2).sucesos[-1].dano == 60
    assert combate.defender(anunciado, 2).sucesos[-1].dano == 60


def test_el_golpe_fuerte_gasta_un_turno_en_anunciarse():
    duelo = empezar(lento(golpe_fuerte=MAZAZO))
    for segundo in range(6):
        duelo = combate.atacar(duelo, GOLPE, segundo)
    suyos = [(s.accion, s.fuerte, s.dano // 100) for s in duelo.sucesos if s.quien == Lado.ENEMIGO]
    assert suyos == [("atacar", False, 0), ("anunciar", False, 0), ("atacar", True, 1)] * 2


def test_quien_espera_veinte_segundos_pierde_ese_turno():
    duelo = combate.atacar(empezar(), GOLPE, 5)
    assert combate.al_dia(duelo, 24.999) == duelo
    perdidos = [s.turno_perdido for s in combate.al_dia(duelo, 45).sucesos]
    assert perdidos == [False, False, True, True]


def test_quien_deja_pasar_su_ultimo_turno_no_gana_por_tiempo_aunque_lleve_ventaja():
    duelo = replace(empezar(lento(control=0)), vida_enemigo=100)
    final = combate.al_dia(duelo, 180)
    assert final.ventaja > 0
    assert (final.estado, final.motivo) == (Estado.DERROTA, Motivo.TIEMPO)
    de_vuelta = combate.defender(combate.al_dia(duelo, 170), 170)
    assert combate.al_dia(de_vuelta, 180).estado == Estado.VICTORIA


@pytest.mark.parametrize(
    ("propia", "ajena", "estado"),
    [(251, 1000, Estado.VICTORIA), (250, 1000, Estado.DERROTA), (249, 1000, Estado.DERROTA)],
)
def test_a_los_180_segundos_gana_la_mayor_parte_de_vida_y_el_empate_pierde(propia, ajena, estado):
    duelo = replace(empezar(lento(vida=2000)), vida_jugador=propia, vida_enemigo=ajena, reloj=170)
    assert combate.al_dia(duelo, 179.999).en_curso
    assert combate.al_dia(duelo, 180).estado == estado


def test_en_una_cadena_el_tiempo_cuenta_a_los_enemigos_que_esperan():
    duelo = replace(empezar(lento(), lento()), vida_jugador=200, vida_enemigo=1, reloj=170)
    assert combate.al_dia(duelo, 180).estado == Estado.DERROTA


def test_el_siguiente_enemigo_entra_en_el_mismo_duelo_y_la_vida_no_se_repone():
    duelo = empezar(lento(vida=40), luchador(nombre="Veloz", vida=20, velocidad=99))
    duelo = combate.atacar(combate.atacar(duelo, GOLPE, 1), GOLPE, 2)
    assert (duelo.enemigo.nombre, duelo.vida_enemigo, duelo.en_curso) == ("Veloz", 20, True)
    recibidos = [s for s in duelo.sucesos if s.quien == Lado.ENEMIGO]
    assert [s.rival for s in recibidos] == [0, 1]
    assert duelo.vida_jugador == 500 - sum(s.dano for s in recibidos)
    assert combate.atacar(duelo, GOLPE, 3).estado == Estado.VICTORIA


def test_solo_un_golpe_eficaz_descubre_un_elemento_oculto():
    duelo = combate.atacar(empezar(lento(oculto=True)), GOLPE, 1)
    assert not duelo.conoce(0)
    assert combate.atacar(duelo, Ataque("Rayo", RAYO), 2).conoce(0)


LUCHADORES = st.builds(
    luchador,
    st.sampled_from(Elemento),
    nivel=st.integers(1, 10),
    vida=st.integers(1, 300),
    velocidad=st.integers(9, 11),
    golpe_fuerte=st.sampled_from([None, MAZAZO]),
)


@given(
    LUCHADORES,
    st.lists(LUCHADORES, min_size=1, max_size=3),
    st.lists(st.tuples(st.integers(0, 50), st.booleans()), max_size=20),
)
def test_mirar_no_cambia_el_duelo_y_todo_duelo_acaba_con_las_cuentas_claras(
    jugador, rivales, jugadas
):
    duelo, segundo = empezar(*rivales, jugador=jugador), 0
    for espera, defiende in jugadas:
        vigilado = combate.al_dia(duelo, segundo + espera / 2)
        segundo += espera
        duelo = combate.al_dia(duelo, segundo)
        assert combate.al_dia(vigilado, segundo) == duelo
        if duelo.en_curso and defiende:
            duelo = combate.defender(duelo, segundo)
        elif duelo.en_curso:
            duelo = combate.atacar(duelo, GOLPE, segundo)
    final = combate.al_dia(duelo, max(segundo, 180))
    assert not final.en_curso and final.reloj <= 180
    recibido = sum(s.dano for s in final.sucesos if s.quien == Lado.ENEMIGO)
    assert final.vida_jugador == max(0, jugador.vida - recibido)
    assert all(s.vida_jugador > 0 for s in final.sucesos[:-1])
