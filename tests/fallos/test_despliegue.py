"""Nodes run by `manage.py nodo`, on shared PostgreSQL and Redis, with TLS."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.apoyo.cluster import ESPERA, empezar, esperar_a, jugar_hasta_el_fin, jugar_turno
from tests.fallos.banco import pedir_http
from tests.fallos.despliegue import Despliegue
from tests.fallos.liga import Liga


@pytest.fixture(scope="module")
def _despliegue(postgres):
    with Despliegue(postgres.base_nueva()) as despliegue:
        yield despliegue


@pytest.fixture
def banco(_despliegue):
    yield _despliegue
    try:
        _despliegue.sanar()
    finally:
        _despliegue.auditar()


def test_check_deploy_no_tiene_nada_que_decir_del_despliegue_documentado(banco):
    hecho = banco.orden(
        "check", "--deploy", "--fail-level", "WARNING", "--settings", "pokebatalla.settings"
    )

    assert hecho.returncode == 0, hecho.stderr
    assert "no issues (0 silenced)" in hecho.stdout


def test_dos_maquinas_juegan_una_batalla_y_solo_una_lleva_los_archivos(banco):
    ana, luis = banco.pareja()
    assert ana(f"reanudar {ana.token}")["nodos"] == banco.urls
    batalla = empezar(ana, luis)

    fin, _ = jugar_hasta_el_fin(ana, luis)

    diario = banco.carpeta / "battles.log"
    linea = json.loads(esperar_a(lambda: diario.exists() and diario.read_bytes()))
    assert (linea["id"], linea["ganador"]) == (batalla["id_batalla"], fin["ganador"])
    esperar_a(lambda: luis.usuario in (banco.carpeta / "trainers.dat").read_text())
    tienda = json.loads((banco.carpeta / "tienda.dat").read_bytes())
    tienda["sobres"][0]["precio"] = 77
    (banco.carpeta / "tienda.dat").write_text(json.dumps(tienda))
    esperar_a(lambda: 77 in [sobre["precio"] for sobre in luis("tienda")["sobres"]])
    assert not [
        r for r in banco.carpetas["nodo2"].iterdir() if r.suffix in (".dat", ".log", ".key")
    ]
    for ruta in ("/", "/admin/login/", "/static/admin/css/base.css"):
        cabeceras = {"Host": "uno.example"}
        pagina = pedir_http(banco.urls[1], "GET", ruta, cabeceras=cabeceras, context=banco.contexto)
        assert pagina[0] == 200


@pytest.mark.parametrize("punto", [None, "antes_de_guardar"])
def test_un_nodo_que_despierta_ya_reemplazado_no_escribe_ni_muestra_nada(banco, punto):
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis)
    assert batalla["nodo"] == "nodo1"
    jugar_turno(ana, luis)
    luis("pasar")
    if punto:
        trampa = banco.armar("nodo1", punto, "congelar")
        ana.enviar("cambiar 2")
        trampa.esperar()
    congelado = banco.congelar("nodo1")
    for orden in ("cambiar 3", "estado", "rendirse"):  # They wait in the frozen node's socket.
        ana.enviar(orden)

    relevo = luis.evento("estado")
    assert (relevo["nodo"], relevo["turno"], relevo["elegido"]) == ("nodo2", 2, True)
    zombi, ana = ana, banco.reanudar(ana, 1)
    ana("pasar")
    assert [jugador.evento("turno")["turno"] for jugador in (ana, luis)] == [3, 3]
    congelado.resume()

    with pytest.raises(ConnectionClosed):
        while mensaje := json.loads(zombi.ws.recv(ESPERA)):
            assert "id_batalla" not in mensaje and not mensaje.get("ok"), mensaje
    banco.esperar()
    assert banco.jugadas(batalla)[2:] == "pp"
    ana = banco.reanudar(ana, 0)  # It serves again, as a new node.
    assert ana.evento("estado")["nodo"] == "nodo2"
    assert [evento["turno"] for evento in jugar_turno(ana, luis)] == [4, 4]


def test_un_nodo_congelado_en_una_peticion_http_suelta_el_cerrojo_y_no_cuesta_un_turno(banco):
    liga = Liga(banco)
    trampa = banco.armar("nodo2", "registro_sin_confirmar", "congelar")
    credenciales = {"usuario": "a_medias", "clave": "1234"}

    with ThreadPoolExecutor() as hilos:
        peticion = hilos.submit(
            pedir_http, banco.urls[1], "POST", "/api/sesion", credenciales, context=banco.contexto
        )
        trampa.esperar()
        try:
            liga.exigir_que_sigue_sin_perder_nada()
        finally:
            banco.proceso("nodo2").resume()

    estado, cuerpo = peticion.result()
    assert (estado, cuerpo["error"]) == (503, "base_no_disponible")
    assert banco.jugador(0, "a_medias", "otra")("perfil")["monedas"] == 100
    banco.esperar()
    liga.exigir_que_sigue_sin_perder_nada()


def test_un_nodo_que_pierde_el_solo_la_base_suelta_a_sus_jugadores_a_tiempo(banco):
    """It still answers pings, so nothing else would make their consoles leave it."""
    liga, usuario = Liga(banco), banco.usuarios["nodo2"]

    banco.sql(f"ALTER USER {usuario} NOLOGIN")
    try:
        banco.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = ?", usuario
        )
        esperar_a(lambda: all(j.cliente.url == banco.urls[0] for j in liga.jugadores))
        liga.exigir_que_sigue_sin_perder_nada()
    finally:
        banco.sql(f"ALTER USER {usuario} LOGIN")

    banco.esperar()
    assert banco.jugador(1)("perfil")


@pytest.mark.largo
def test_reiniciar_los_nodos_de_uno_en_uno_no_cuesta_un_turno_y_los_archivos_se_ponen_al_dia(banco):
    liga = Liga(banco)

    banco.hijos["nodo1"].terminate()
    assert banco.hijos["nodo1"].wait(ESPERA) == 0
    liga.avanzar()
    eva = banco.jugador(1)
    banco.revivir()
    banco.esperar()
    banco.hijos["nodo2"].kill()  # With no launcher to tell the other, which must notice.
    banco.hijos["nodo2"].wait()

    liga.exigir_que_sigue_sin_perder_nada()
    esperar_a(lambda: eva.usuario in (banco.carpeta / "trainers.dat").read_text())
