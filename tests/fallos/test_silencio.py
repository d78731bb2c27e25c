"""A database that takes no write, and does not say so."""

import threading
from types import SimpleNamespace
from unittest.mock import Mock

import psycopg
import pytest
from django.db import OperationalError

from nucleo import sql
from pokebatalla.lanzador import local, revision
from tests.apoyo.cluster import esperar_a
from tests.apoyo.postgres import conexiones_mudas
from tests.fallos.banco import pedir_http
from tests.fallos.liga import Liga


def test_si_las_conexiones_con_postgresql_callan_se_abren_otras_y_nadie_pierde_un_turno(
    banco_postgres,
):
    banco = banco_postgres
    liga, ana, nodos = Liga(banco), banco.tenaz(), banco.ficha.nodos

    with conexiones_mudas(banco.entorno["DATABASE_URL"]):
        liga.avanzar()
        liga.exigir_que_sigue_sin_perder_nada()
        assert ana("comprar_sobre basico")["monedas"] == 0

    assert "PostgreSQL no contesta" in banco.registro
    assert banco.ficha.nodos == nodos


def test_salud_falla_mientras_no_se_puede_escribir_y_esperar_un_cerrojo_no_es_callar(
    banco_postgres,
):
    banco = banco_postgres
    ana, desde = banco.jugador(), len(banco.registro)

    with psycopg.connect(banco.entorno["DATABASE_URL"]) as importacion:
        importacion.execute("LOCK batallas_nodo IN EXCLUSIVE MODE")
        with psycopg.connect(banco.entorno["DATABASE_URL"]) as otra:
            otra.execute("LOCK entrenadores_entrenador")
            perfil = ana.enviar("perfil")
            esperar_a(lambda: banco.salud(0)["segundos_sin_escribir"] >= 6)
            assert pedir_http(banco.urls[0], "GET", "/salud")[0] == 503
            assert local.en_marcha(banco.carpeta)  # A console starts no second server.

    assert ana.respuesta(perfil)["ok"]
    assert "PostgreSQL no contesta" not in banco.registro[desde:]
    esperar_a(lambda: pedir_http(banco.urls[0], "GET", "/salud")[0] == 200)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "base_sana,se_repone,muere", [(True, False, True), (True, True, False), (False, False, False)]
)
def test_servir_reinicia_al_nodo_que_no_escribe_solo_si_eso_puede_arreglarlo(
    monkeypatch, caplog, base_sana, se_repone, muere
):
    sano, atascado = (
        SimpleNamespace(nombre="nodo", proceso=Mock(), salud={"segundos_sin_escribir": segundos})
        for segundos in (0, revision.SEGUNDOS_SIN_ESCRIBIR)
    )
    if not base_sana:
        monkeypatch.setattr(sql, "ejecutar", Mock(side_effect=OperationalError("disk is full")))
    esperas = iter([False, False, True])

    def esperar(segundos):
        if se_repone and segundos > 1:
            atascado.salud = {}
        return next(esperas)

    revision.revisar_sin_fin([sano, atascado], Mock(threading.Event, wait=esperar))

    assert (sano.proceso.kill.called, atascado.proceso.kill.called) == (False, muere)
    assert caplog.text.count("disk is full") == (not base_sana)
