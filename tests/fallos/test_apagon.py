"""Everything dies at once, or the database does."""

import time

import pytest

from tests.apoyo.cluster import empezar, esperar_a, jugar_hasta_el_fin, jugar_turno
from tests.fallos.duelo import a_un_golpe_del_fin, exigir_un_solo_pago
from tests.fallos.liga import Liga

pytestmark = pytest.mark.lento(4)


def test_tras_un_apagon_la_batalla_sigue_y_la_que_nadie_retoma_se_anula_a_los_diez_minutos(banco):
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis)
    jugar_turno(ana, luis)
    ana.atacar()
    eva, leo = banco.pareja()
    olvidada = empezar(eva, leo, tiempo_turno=5)
    eva("comprar_sobre basico")

    banco.matarlo_todo()
    banco.arrancar()

    vistas = [jugador.vista for jugador in (ana, luis)]
    ana, luis = banco.jugador(1, ana.usuario), banco.reanudar(luis, 0)
    for jugador, antes, elegido in zip((ana, luis), vistas, (True, False), strict=True):
        ahora = jugador.evento("estado")
        assert (ahora["id_batalla"], ahora["elegido"]) == (batalla["id_batalla"], elegido)
        assert all(ahora[campo] == antes[campo] for campo in ("turno", "propio", "rival"))
    luis.atacar()
    assert [jugador.evento("turno")["turno"] for jugador in (ana, luis)] == [3, 3]
    assert jugar_hasta_el_fin(ana, luis)[0]["motivo"] == "victoria"
    assert banco.pagos(batalla) == [30, 100]

    def motivo_tras(segundos):
        for nodo in ("nodo1", "nodo2"):
            banco.preguntar(nodo, "adelantar", batallas=segundos)
        consulta = "SELECT motivo FROM batallas_resultado WHERE batalla_id = ?"
        return lambda: banco.valor(consulta, olvidada["id_batalla"])

    try:
        motivo, jugadas = motivo_tras(480), banco.jugadas(olvidada)
        time.sleep(1)
        assert (motivo(), banco.jugadas(olvidada)) == (None, jugadas)
        assert esperar_a(motivo_tras(600)) == "nula"
    finally:
        motivo_tras(0)
    eva = banco.jugador(0, eva.usuario)
    assert eva.evento("fin")["ganador"] is None
    assert (eva("perfil")["monedas"], len(eva("perfil")["sobres_pendientes"])) == (0, 1)
    assert banco.pagos(olvidada) == []


def test_postgresql_se_reinicia_y_nadie_pierde_un_turno(banco_postgres, postgres):
    banco = banco_postgres
    liga, ana, nodos = Liga(banco), banco.jugador(), banco.ficha.nodos

    postgres.matar()
    try:
        assert ana.error("comprar_sobre basico", unica="k") == "base_no_disponible"
        assert ana.error("perfil") == "base_no_disponible"
        time.sleep(2.5)
    finally:
        postgres.arrancar()

    liga.exigir_que_sigue_sin_perder_nada()
    assert ana("comprar_sobre basico", unica="k")["monedas"] == ana("perfil")["monedas"] == 0
    assert banco.jugador(1, ana.usuario)("perfil")["monedas"] == 0
    assert banco.ficha.nodos == nodos


def test_ninguna_escritura_usa_la_tuberia_de_psycopg(banco_postgres):
    """A node that froze inside one would hold the write lock for ever: it is never idle."""
    for nodo in ("nodo1", "nodo2"):
        banco_postgres.armar(nodo, "en_una_tuberia", "fallar")
    ana, luis = banco_postgres.pareja()
    empezar(ana, luis)

    luis("rendirse")

    assert ana.evento("fin")["ganador"] == ana.usuario


def test_un_fin_confirmado_llega_aunque_la_base_no_llegue_a_decirlo(banco_sqlite):
    """A connection that breaks during a commit leaves the node not knowing that it went in."""
    banco = banco_sqlite
    ana, luis = banco.pareja()
    batalla = a_un_golpe_del_fin(banco, ana, luis)
    ana.atacar()
    trampa = banco.armar(batalla["nodo"], "antes_de_mostrar_el_fin", "perder_la_base")

    luis.pedir("pasar")

    trampa.esperar()
    assert [jugador.evento("fin")["ganador"] for jugador in (ana, luis)] == [ana.usuario] * 2
    exigir_un_solo_pago(banco, batalla, ana, luis)
