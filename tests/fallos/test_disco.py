"""A disk that takes no more writes. RLIMIT_FSIZE does that even to root."""

import json
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest

from pokebatalla.lanzador import procesos
from tests.apoyo.cluster import esperar_a
from tests.fallos.banco import Banco, pedir_http
from tests.fallos.liga import Liga

pytestmark = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs prlimit")


@contextmanager
def sin_sitio(limitados, tope):
    """No file of theirs can be written past `tope` bytes."""
    for proceso in limitados:
        proceso.rlimit(psutil.RLIMIT_FSIZE, (tope, psutil.RLIM_INFINITY))
    try:
        yield
    finally:
        for proceso in limitados:
            proceso.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)


def monedas_en_el_archivo(banco, jugador):
    entrenadores = json.loads((banco.carpeta / "trainers.dat").read_bytes())["entrenadores"]
    return {e["usuario"]: e["monedas"] for e in entrenadores}.get(jugador.usuario)


def exigir_rechazo_claro(banco, jugador):
    rechazo = jugador.pedir("comprar_sobre basico", unica="compra")
    assert rechazo["error"] == "base_no_disponible"
    assert "lleno o no admite escrituras" in rechazo["mensaje"]
    assert jugador("perfil")["monedas"] == 100
    assert banco.visitante(1).error("conectar nadie 1234") == "base_no_disponible"
    credenciales = {"usuario": "nadie", "clave": "1234"}
    estado, cuerpo = pedir_http(banco.urls[0], "POST", "/api/sesion", credenciales)
    assert (estado, cuerpo["error"]) == (503, "base_no_disponible")


def test_con_el_disco_lleno_se_explica_el_rechazo_y_al_liberarlo_todo_sigue(banco_sqlite):
    banco = banco_sqlite
    liga, ana, nodos = Liga(banco), banco.jugador(), banco.ficha.nodos
    todos = [psutil.Process(banco.lanzador.pid), *(banco.proceso(n.nombre) for n in nodos)]
    banco.trazas_previstas = True  # The log is on that disk too, and `logging` says so later.

    with sin_sitio(todos, 0):
        exigir_rechazo_claro(banco, ana)
        esperar_a(lambda: any(jugador.rechazos for jugador in liga.jugadores))
        time.sleep(2.5)

    assert ana("comprar_sobre basico", unica="compra")["monedas"] == 0
    liga.exigir_que_sigue_sin_perder_nada()
    esperar_a(lambda: monedas_en_el_archivo(banco, ana) == 0)
    assert banco.ficha.nodos == nodos
    assert banco.sql("PRAGMA integrity_check") == [("ok",)]


def test_un_archivo_que_no_cabe_queda_como_estaba_y_se_pone_al_dia_despues(banco_postgres):
    banco = banco_postgres
    ana = banco.jugador()
    esperar_a(lambda: monedas_en_el_archivo(banco, ana) == 100)
    banco.trazas_previstas = True

    with sin_sitio([psutil.Process(banco.lanzador.pid)], 200):
        assert ana("comprar_sobre basico")["monedas"] == 0
        time.sleep(1.5)
        assert monedas_en_el_archivo(banco, ana) == 100

    esperar_a(lambda: monedas_en_el_archivo(banco, ana) == 0)
    esperar_a(lambda: not list(banco.carpeta.glob("*.tmp")))


def test_con_postgresql_de_solo_lectura_se_explica_el_rechazo_y_luego_todo_sigue(
    banco_postgres, postgres
):
    banco = banco_postgres
    liga, ana, nodos = Liga(banco), banco.jugador(), banco.ficha.nodos

    def solo_lectura(valor):
        postgres.sql(f"ALTER SYSTEM SET default_transaction_read_only = {valor}")
        postgres.sql("SELECT pg_reload_conf()")
        esperar_a(lambda: banco.valor("SHOW transaction_read_only") == valor)

    solo_lectura("on")
    try:
        esperar_a(lambda: any(jugador.rechazos for jugador in liga.jugadores))
        exigir_rechazo_claro(banco, ana)
        time.sleep(2.5)
    finally:
        solo_lectura("off")

    liga.exigir_que_sigue_sin_perder_nada()
    assert ana("comprar_sobre basico", unica="compra")["monedas"] == 0
    assert banco.ficha.nodos == nodos


def test_arrancar_con_el_disco_lleno_se_explica_sin_dejar_nada_a_medias(tmp_path):
    entorno = {**Banco(tmp_path).entorno, "POKEBATALLA_SECRETO": "ya dado"}
    orden = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *procesos.orden_propia("servir")]

    hecho = subprocess.run(
        [*orden, "--puerto", "0"], env=entorno, capture_output=True, text=True, timeout=120
    )

    assert hecho.returncode == 1
    assert "El disco está lleno" in hecho.stderr and "Traceback" not in hecho.stderr
    assert {ruta.suffix for ruta in tmp_path.iterdir()} <= {".lock"}


def test_si_un_solo_nodo_no_puede_escribir_sus_jugadores_pasan_al_otro(banco_sqlite):
    banco = banco_sqlite
    liga, nodo = Liga(banco), banco.proceso("nodo1")
    banco.trazas_previstas = True

    with sin_sitio([nodo], 0):
        esperar_a(lambda: all(j.cliente.url == banco.urls[1] for j in liga.jugadores))
        liga.exigir_que_sigue_sin_perder_nada()
        assert not banco.salud(0)["listo"]

    banco.esperar()
    assert banco.proceso("nodo1") == nodo
    assert banco.jugador(0)("perfil")
