"""A frozen node, which `servir` ends. test_despliegue.py has those that wake, on PostgreSQL."""

import time

from tests.apoyo.cluster import esperar_a
from tests.fallos.duelo import (
    a_un_golpe_del_fin,
    exigir_lo_visto_en_la_repeticion,
    exigir_un_solo_pago,
)
from tests.fallos.liga import Liga


def test_un_nodo_congelado_se_reemplaza_y_no_cuesta_un_turno(banco_sqlite):
    liga = Liga(banco_sqlite)

    congelado = banco_sqlite.congelar("nodo1")

    esperar_a(lambda: not congelado.is_running())
    liga.exigir_que_sigue_sin_perder_nada()


def test_un_nodo_congelado_un_momento_no_cuesta_un_turno(banco_sqlite):
    liga = Liga(banco_sqlite)

    congelado = banco_sqlite.congelar("nodo2")
    time.sleep(2.2)  # Longer than a turn, and too short for anyone to give it up.
    congelado.resume()

    liga.exigir_que_sigue_sin_perder_nada()


def test_un_nodo_congelado_con_el_cerrojo_de_escritura_no_cuesta_un_turno(banco_sqlite):
    banco = banco_sqlite
    liga = Liga(banco)
    congelado = banco.proceso("nodo2")

    banco.armar("nodo2", "guardado_sin_confirmar", "congelar").esperar()

    esperar_a(lambda: not congelado.is_running())
    liga.exigir_que_sigue_sin_perder_nada()


def test_una_liquidacion_congelada_la_termina_otro_nodo(banco_sqlite):
    banco = banco_sqlite
    ana, luis = banco.tenaz(0), banco.tenaz(1)
    batalla = a_un_golpe_del_fin(banco, ana, luis)
    ana.atacar()
    trampa = banco.armar(batalla["nodo"], "a_medio_pagar", "congelar")

    luis.atacar()

    trampa.esperar()
    assert [jugador.evento("fin")["ganador"] for jugador in (ana, luis)] == [ana.usuario] * 2
    exigir_un_solo_pago(banco, batalla, ana, luis)
    exigir_lo_visto_en_la_repeticion(batalla, ana, luis)
