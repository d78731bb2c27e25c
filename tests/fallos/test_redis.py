"""Redis is only the wire: whatever happens to it, battles go on and nobody loses a turn."""

import time

import pytest
import redis

from tests.apoyo.cluster import empezar, esperar_a
from tests.fallos.liga import Liga


def test_redis_muere_y_las_batallas_siguen(banco_sqlite):
    liga = Liga(banco_sqlite)

    for _ in range(2):
        muerto = banco_sqlite.proceso("redis")
        muerto.kill()
        esperar_a(lambda pid=muerto.pid: banco_sqlite.ficha.redis != pid)
        liga.exigir_que_sigue_sin_perder_nada()


def test_redis_se_vacia_y_echa_a_sus_clientes_y_las_batallas_siguen(banco_sqlite):
    liga = Liga(banco_sqlite)
    with redis.Redis(**banco_sqlite.acceso_a_redis) as cliente:
        cliente.flushall()
        liga.avanzar()
        assert cliente.client_kill_filter(_type="pubsub") == 2
        liga.avanzar()
        assert cliente.client_kill_filter(_type="normal") >= 2

    liga.exigir_que_sigue_sin_perder_nada()


@pytest.mark.largo
def test_redis_congelado_mas_de_quince_segundos_no_hace_perder_a_nadie(banco_sqlite):
    banco = banco_sqlite
    liga = Liga(banco)
    ana, luis = banco.pareja()
    assert empezar(ana, luis)["nodo"] == "nodo1"
    luis("desconectar")
    ana.evento("ausente")

    congelado = banco.congelar("redis")
    luis.entrar(f"conectar {luis.usuario} 1234")  # In time, but the battle cannot hear of it.
    eleccion = luis.enviar("pasar")
    time.sleep(16)
    congelado.resume()

    assert luis.respuesta(eleccion)["ok"]
    ana("pasar")
    assert [jugador.evento("turno", "fin")["evento"] for jugador in (ana, luis)] == ["turno"] * 2
    liga.exigir_que_sigue_sin_perder_nada()
