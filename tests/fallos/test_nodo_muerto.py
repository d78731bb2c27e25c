"""`kill -9` of a battle's node, at each point of a turn and of settlement."""

import pytest

from tests.apoyo.cluster import empezar, esperar_a, jugar_turno
from tests.fallos.duelo import (
    a_un_golpe_del_fin,
    exigir_lo_visto_en_la_repeticion,
    exigir_un_solo_pago,
)
from tests.fallos.liga import Liga


def en_cada_punto(*puntos):
    """Each kill costs a node's start. The database matters only on either side of the commit."""
    casos = [("sqlite", punto) for punto in puntos] + [("postgres", p) for p in puntos[1:3]]
    return pytest.mark.parametrize(("banco", "punto"), casos, indirect=["banco"])


def esperar_turno(turno, *jugadores):
    esperar_a(lambda: all(jugador.vista["turno"] == turno for jugador in jugadores))


def test_una_eleccion_confirmada_sobrevive_a_su_nodo(banco):
    ana, luis = banco.tenaz(0), banco.tenaz(1)
    batalla = empezar(ana, luis)
    jugar_turno(ana, luis)
    antes = ana.vista
    trampa = banco.armar(batalla["nodo"], "confirmado_sin_responder", "matar")

    elegida = ana("ataque 2")  # The client sends it again, and gets the reply that was lost.

    trampa.esperar()
    suyo, ajeno = ana.evento("estado"), luis.evento("estado")
    assert (suyo["elegido"], ajeno["elegido"], ajeno["nodo"]) == (True, False, "nodo2")
    assert suyo["eleccion"]["movimiento"] == elegida["movimiento"]
    assert (suyo["turno"], suyo["propio"], suyo["rival"]) == (2, antes["propio"], antes["rival"])
    assert ana.error("ataque 1") == "ya_elegiste"
    luis("pasar")
    esperar_turno(3, ana, luis)
    assert banco.jugadas(batalla)[2:] == "2p"


@en_cada_punto(
    "antes_de_guardar", "guardado_sin_confirmar", "antes_de_mostrar_el_turno", "mostrado_a_uno"
)
def test_un_turno_se_juega_una_vez_muera_donde_muera_su_nodo(banco, punto):
    ana, luis = banco.tenaz(0), banco.tenaz(1)
    batalla = empezar(ana, luis)
    ana("ataque 1")
    trampa = banco.armar(batalla["nodo"], punto, "matar")

    assert luis("ataque 2")["turno"] == 1

    trampa.esperar()
    esperar_turno(2, ana, luis)
    assert banco.jugadas(batalla) == "12"
    for jugador in (ana, luis):
        jugador("pasar")
    esperar_turno(3, ana, luis)
    luis("rendirse")
    assert [j.evento("fin")["nodo"] for j in (ana, luis)] == ["nodo2", "nodo2"]
    exigir_lo_visto_en_la_repeticion(batalla, ana, luis)
    exigir_un_solo_pago(banco, batalla, ana, luis)


@en_cada_punto(
    "a_medio_pagar", "liquidado_sin_confirmar", "antes_de_mostrar_el_fin", "mostrado_a_uno"
)
def test_el_premio_se_paga_una_vez_muera_donde_muera_la_liquidacion(banco, punto):
    ana, luis = banco.tenaz(0), banco.tenaz(1)
    batalla = a_un_golpe_del_fin(banco, ana, luis)
    ana.atacar()
    trampa = banco.armar(batalla["nodo"], punto, "matar")

    luis.atacar()

    trampa.esperar()
    finales = [jugador.evento("fin") for jugador in (ana, luis)]
    assert {(f["ganador"], f["motivo"], f["turnos"]) for f in finales} == {
        (ana.usuario, "victoria", 3)
    }
    assert [f["recompensa"]["saldo"] for f in finales] == [200, 130]
    exigir_un_solo_pago(banco, batalla, ana, luis)
    exigir_lo_visto_en_la_repeticion(batalla, ana, luis)


def test_un_nodo_que_muere_no_cuesta_un_turno_ni_con_un_segundo_para_elegir(banco_sqlite):
    banco = banco_sqlite
    liga = Liga(banco, tiempo_turno=1)
    victima = banco.proceso("nodo1")

    victima.kill()

    liga.exigir_que_sigue_sin_perder_nada()
    banco.esperar()
    assert banco.proceso("nodo1").pid != victima.pid


def test_el_turno_espera_a_quien_tarda_en_volver_de_un_nodo_muerto(banco_sqlite):
    banco = banco_sqlite
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis, tiempo_turno=2)
    banco.proceso("nodo1").kill()
    assert luis.evento("ausente")["jugador"] == ana.usuario
    turno = luis.vista["turno"]
    luis("pasar", turno=turno)

    with pytest.raises(TimeoutError):
        luis.evento("turno", espera=3)

    ana = banco.reanudar(ana, 1)
    assert ana.evento("estado")["turno"] == turno
    ana("pasar", turno=turno)
    assert banco.jugadas(batalla).startswith("pp")
