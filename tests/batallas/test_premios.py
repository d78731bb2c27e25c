import pytest

from batallas.motor.azar import tirar
from batallas.motor.estado import NULA, Accion, Desenlace, Motivo
from batallas.motor.premios import Premio, premio, sin_disputa
from batallas.motor.turno import resolver_turno
from tests.apoyo.combate import empezar, pokemon, trio

FINALES = [Motivo.VICTORIA, Motivo.RENDICION, Motivo.ABANDONO]


def premios(desenlace, *, practica=False, niveles=(10, 10, 10), accion=Accion.ATAQUE_1):
    """Both sides' prizes after one turn. Side 0 is at level 10, and side 1 at `niveles`."""
    estado = empezar(trio("rojo"), [pokemon(nivel=nivel) for nivel in niveles])
    estado, _ = resolver_turno(estado, (accion, Accion.PASAR), tirar("s", 1))
    return [premio(estado, desenlace, lado, practica=practica) for lado in (0, 1)]


@pytest.mark.parametrize("motivo", FINALES)
def test_el_ganador_cobra_100_y_el_perdedor_30_con_el_60_por_ciento_de_la_xp(motivo):
    assert premios(Desenlace(motivo, 0)) == [Premio(100, 500), Premio(30, 300)]
    assert premios(Desenlace(motivo, 1)) == [Premio(30, 300), Premio(100, 500)]


def test_la_xp_sale_del_nivel_medio_del_rival_sin_redondear_la_media():
    # 300 + 20 × 32 / 3 = 513.3, and 60% of 513 is 307.8.
    niveles = (10, 11, 11)
    assert [p.xp for p in premios(Desenlace(Motivo.VICTORIA, 0), niveles=niveles)] == [513, 300]
    assert [p.xp for p in premios(Desenlace(Motivo.VICTORIA, 1), niveles=niveles)] == [307, 500]


@pytest.mark.parametrize("accion", [Accion.PASAR, Accion.CAMBIO_2])
def test_sin_dano_hay_monedas_pero_no_xp(accion):
    assert premios(Desenlace(Motivo.RENDICION, 0), accion=accion) == [Premio(100), Premio(30)]


@pytest.mark.parametrize("practica", [False, True])
def test_una_batalla_nula_no_paga_nada(practica):
    assert premios(NULA, practica=practica) == [Premio(0, 0), Premio(0, 0)]


@pytest.mark.parametrize(
    ("motivo", "consuelo"), list(zip(FINALES, (Premio(15, 300), Premio(), Premio()), strict=True))
)
def test_una_practica_paga_50_por_ganar_15_por_perder_y_nada_por_irse(motivo, consuelo):
    assert premios(Desenlace(motivo, 0), practica=True) == [Premio(50, 500), consuelo]


@pytest.mark.parametrize(
    ("motivo", "debilitados", "ataco", "regalada"),
    [
        (Motivo.VICTORIA, 3, True, False),
        (Motivo.VICTORIA, 3, False, True),
        (Motivo.RENDICION, 1, True, True),
        (Motivo.RENDICION, 2, True, False),
        (Motivo.RENDICION, 2, False, True),
        (Motivo.ABANDONO, 1, True, True),
        (Motivo.ABANDONO, 2, True, False),
    ],
)
def test_es_sin_disputa_irse_con_dos_en_pie_o_no_atacar_nunca(motivo, debilitados, ataco, regalada):
    assert sin_disputa(motivo, debilitados, ataco) is regalada
