"""A database that takes no write, and does not say so."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import psycopg
import pytest
from django.db import OperationalError

from nucleo.bd import sql
from nucleo.bd.plazo import Vigia
from pokebatalla.lanzador import local, revision
from tests.apoyo.cluster import esperar_a
from tests.apoyo.postgres import conexiones_mudas, enlace_lento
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


def test_lo_que_tarda_en_viajar_no_es_silencio(postgres):
    """A backup read slowly, and a backup and an import through a slow link."""
    url, vigia, texto = postgres.base_nueva(), Vigia(), "x" * 600_000
    with (
        enlace_lento(postgres.puerto, len(texto) // 6) as puerto,
        psycopg.connect(url) as sin_leer,
        psycopg.connect(url, port=puerto) as baja,
        psycopg.connect(url, port=puerto) as sube,
        ThreadPoolExecutor() as hilos,
    ):
        for conexion in (sin_leer, baja, sube):
            vigia.al_conectar(
                Mock(connection=conexion, get_connection_params=lambda: {"conninfo": url})
            )
        sin_leer.pgconn.send_query(b"SELECT repeat('x', 1000) FROM generate_series(1, 30000)")
        bajado = hilos.submit(baja.execute, f"SELECT repeat('x', {len(texto)})")
        subido = hilos.submit(sube.execute, "SELECT length(%s)", [texto])

        assert bajado.result().fetchone() == (texto,)
        assert subido.result().fetchone() == (len(texto),)
        assert [r.ntuples for r in iter(sin_leer.pgconn.get_result, None)] == [30000]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "escrituras,se_repone,muere",
    [
        pytest.param([0] * 5, False, True, id="solo le pasa al nodo"),
        pytest.param([0] * 5, True, False, id="se repone"),
        pytest.param([None] * 5, False, False, id="disco lleno"),
        pytest.param([0, 30, 0, 30, 0], False, False, id="una importación tras otra"),
        pytest.param([8] * 5, False, False, id="disco lento"),
    ],
)
def test_servir_reinicia_al_nodo_que_no_escribe_solo_si_eso_puede_arreglarlo(
    monkeypatch, caplog, escrituras, se_repone, muere
):
    """`escrituras` is the seconds that each of the launcher's takes, or None if it fails."""
    sano, atascado = (
        SimpleNamespace(nombre="nodo", proceso=Mock(), salud={"segundos_sin_escribir": segundos})
        for segundos in (0, revision.SEGUNDOS_SIN_ESCRIBIR)
    )
    pendientes, reloj, transaccion = list(escrituras), Mock(return_value=0), sql.transaccion

    def abrir():
        if (segundos := pendientes.pop(0)) is None:
            raise OperationalError("disk is full")
        reloj.return_value += segundos
        if se_repone and len(pendientes) == 1:
            atascado.salud = {}
            pendientes.clear()
        return transaccion()

    monkeypatch.setattr(sql, "transaccion", abrir)
    monkeypatch.setattr(revision, "monotonic", reloj)

    revision.revisar_sin_fin([sano, atascado], Mock(threading.Event, wait=lambda _: not pendientes))

    assert (sano.proceso.kill.called, atascado.proceso.kill.called) == (False, muere)
    assert caplog.text.count("disk is full") == (None in escrituras)
