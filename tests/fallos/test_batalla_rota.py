"""One battle raises an exception."""

import pytest

from tests.apoyo.cluster import empezar, jugar_turno
from tests.fallos.duelo import a_un_golpe_del_fin, exigir_un_solo_pago


@pytest.fixture
def banco(banco_sqlite):
    banco_sqlite.trazas_previstas = True
    return banco_sqlite


@pytest.fixture
def vecinas(banco):
    """A battle on each node, which must not notice anything."""
    parejas = [banco.pareja() for _ in range(2)]
    assert {empezar(*pareja)["nodo"] for pareja in parejas} == {"nodo1", "nodo2"}
    nodos = banco.ficha.nodos
    yield
    for pareja in parejas:
        assert [evento["turno"] for evento in jugar_turno(*pareja)] == [2, 2]
        assert not [e for jugador in pareja for e in jugador.eventos if e["evento"] == "estado"]
    assert banco.ficha.nodos == nodos


def romper(banco, batalla, veces, punto="antes_de_resolver"):
    return [banco.armar(batalla["nodo"], punto, "fallar") for _ in range(veces)][-1]


def test_una_batalla_que_falla_se_reconstruye_y_solo_cuentan_los_fallos_de_un_turno(banco, vecinas):
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis)

    for turno in (1, 2):
        ana("ataque 1")
        trampa = romper(banco, batalla, veces=2)
        assert luis("pasar")["turno"] == turno
        trampa.esperar()
        assert ana.evento("estado")["elegido"]
        assert [jugador.evento("turno")["turno"] for jugador in (ana, luis)] == [turno + 1] * 2

    assert banco.jugadas(batalla) == "1p1p"
    assert "Se reconstruye" in banco.registro


def test_tres_fallos_en_un_turno_anulan_la_batalla_y_liberan_a_sus_jugadores(banco, vecinas):
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis)
    jugar_turno(ana, luis)
    ana("pasar")
    romper(banco, batalla, veces=3)

    assert luis.error("pasar") == "sin_batalla"

    for jugador in (ana, luis):
        fin, perfil = jugador.evento("fin"), jugador("perfil")
        assert (fin["motivo"], fin["ganador"], fin["turnos"]) == ("nula", None, 1)
        assert (perfil["monedas"], perfil["elo"], perfil["derrotas"]) == (100, 1000, 0)
    assert empezar(ana, luis)["id_batalla"] != batalla["id_batalla"]


def test_una_liquidacion_que_falla_a_medias_no_paga_dos_veces(banco, vecinas):
    ana, luis = banco.pareja()
    batalla = a_un_golpe_del_fin(banco, ana, luis)
    trampa = romper(banco, batalla, veces=1, punto="a_medio_pagar")

    assert [fin["ganador"] for fin in jugar_turno(ana, luis)] == [ana.usuario] * 2

    trampa.esperar()
    exigir_un_solo_pago(banco, batalla, ana, luis)
