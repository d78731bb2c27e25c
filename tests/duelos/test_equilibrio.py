"""The shipped campaign's balance. The benchmark plays more duels, with the same seeds first."""

from fractions import Fraction

import pytest

from benchmarks import duelos as banco
from duelos.reglas import combate
from duelos.reglas.duelo import Lado
from tests.apoyo.datos import de_serie

CRUCES = list(banco.cruces(de_serie("duelos.dat")))


def cruces(*etapas):
    elegidos = [cruce for cruce in CRUCES if not etapas or cruce.etapa in etapas]
    nombres = [f"{cruce.etapa}-{cruce.jugador.nombre}" for cruce in elegidos]
    return pytest.mark.parametrize("cruce", elegidos, ids=nombres)


def test_hay_tres_personajes_que_van_del_nivel_1_al_10_en_cinco_etapas():
    niveles = [cruce.jugador.nivel for cruce in CRUCES]
    assert niveles == [nivel for nivel in (1, 3, 5, 8, 10) for _ in range(3)]


@cruces()
def test_quien_lee_los_elementos_y_se_defiende_gana(cruce):
    assert banco.ganados(cruce.serie(banco.atento, 50)) >= 0.9


@cruces()
def test_jugar_bien_gana_hasta_con_los_peores_dados(cruce, monkeypatch):
    def peor(duelo):
        # The player's roll comes right after an enemy's event, or first of all.
        le_toca = not duelo.sucesos or duelo.sucesos[-1].quien == Lado.ENEMIGO
        return Fraction(85, 100) if le_toca else Fraction(1)

    monkeypatch.setattr(combate, "_aleatorio", peor)
    assert banco.ganados(cruce.serie(banco.atento, 20)) == 1


@cruces("Colonia")
def test_el_primer_ataque_basta_en_la_primera_etapa(cruce):
    assert banco.ganados(cruce.serie(banco.primer_ataque, 100)) == 1


@cruces("Ciudad", "Hoy")
def test_el_primer_ataque_pierde_al_menos_la_mitad_en_las_dos_ultimas(cruce):
    assert banco.ganados(cruce.serie(banco.primer_ataque, 50)) <= 0.5


@cruces("Colonia")
def test_la_primera_etapa_ensena_un_golpe_anunciado_aun_a_quien_mejor_juega(cruce):
    assert all(any(s.fuerte for s in duelo.sucesos) for duelo in cruce.serie(banco.atento, 20))
