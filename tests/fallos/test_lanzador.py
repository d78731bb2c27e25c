"""The launcher: what it leaves behind, who else starts one, and how it can be reached."""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest

from nucleo.errores import ErrorDeJuego
from pokebatalla.cliente.enlace import huella_de
from pokebatalla.lanzador import ficha, local, procesos, puertos
from tests.apoyo.cluster import ESPERA, empezar, esperar_a, jugar_turno
from tests.fallos.banco import Banco, pedir_http

pytestmark = pytest.mark.lento(5)


def termino(proceso):
    try:
        return not proceso.is_running() or proceso.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def ocupado(puerto):
    with socket.create_server(("127.0.0.1", puerto)):
        yield


@pytest.fixture
def apagado(tmp_path):
    """A data folder, with nothing running on it before the test or after."""
    banco = Banco(tmp_path / "datos")
    yield banco
    banco.cerrar_jugadores()
    local.detener(banco.carpeta)


@pytest.fixture
def preparado():
    """The same, already migrated."""
    banco = Banco()
    yield banco
    local.detener(banco.carpeta)
    banco.__exit__()


def test_si_muere_el_lanzador_se_sigue_jugando_y_el_siguiente_recoge_lo_que_dejo(banco_sqlite):
    banco = banco_sqlite
    ana, luis = banco.tenaz(0), banco.tenaz(1)
    batalla = empezar(ana, luis)
    huerfanos = psutil.Process(banco.lanzador.pid).children()
    banco.lanzador.kill()
    banco.lanzador.wait()
    jugar_turno(ana, luis)
    banco.congelar("nodo2")

    banco.arrancar()

    assert len(huerfanos) == 3 and all(map(termino, huerfanos))
    assert [evento["turno"] for evento in jugar_turno(ana, luis)] == [3, 3]
    assert len(banco.jugadas(batalla)) == 4


@pytest.mark.parametrize("accion,sobrevive", [("congelar", True), ("congelar_sin_remedio", False)])
def test_un_lanzador_congelado_con_el_cerrojo_no_para_el_juego_ni_los_archivos(
    banco_sqlite, accion, sobrevive
):
    banco = banco_sqlite
    ana, luis = banco.pareja()
    empezar(ana, luis)
    nodos, trampa = banco.ficha.nodos, banco.armar("lanzador", "exportando", accion)
    banco.congelados.append(psutil.Process(banco.lanzador.pid))
    banco.sql("UPDATE entrenadores_entrenador SET monedas = monedas")
    trampa.esperar()

    assert jugar_turno(ana, luis)[0]["turno"] == 2

    eva = banco.jugador()
    esperar_a(lambda: eva.usuario in (banco.carpeta / "trainers.dat").read_text())
    assert (banco.lanzador.poll() is None) == sobrevive
    assert banco.ficha.nodos == nodos


def test_servir_en_el_fondo_dice_donde_esta_y_sigue_sin_su_terminal_hasta_detener(preparado):
    hecho = preparado.orden("servir", "--fondo", "--puerto", "0", "--nodos", "1")

    assert hecho.returncode == 0, hecho.stderr
    (url,) = preparado.urls = local.en_marcha(preparado.carpeta)
    assert url in hecho.stdout and "detener" in hecho.stdout and "Ctrl-C" not in hecho.stdout
    lanzador = psutil.Process(preparado.ficha.lanzador)
    assert os.getsid(lanzador.pid) == lanzador.pid  # So no terminal can hang up on it.
    assert not preparado.ficha.temporal and preparado.jugador()("perfil")
    repetido = preparado.orden("servir", "--fondo")
    assert repetido.returncode == local.YA_HAY_OTRO and url in repetido.stderr
    assert local.detener(preparado.carpeta) and termino(lanzador)


def test_runserver_sirve_tambien_el_websocket(preparado):
    puerto = puertos.libres("127.0.0.1", 1)
    orden = procesos.orden_propia("runserver", "--noreload", str(puerto))
    with (preparado.carpeta / "servidor.log").open("ab") as salida:
        preparado.lanzador = procesos.lanzar(orden, preparado.carpeta, preparado.entorno, salida)
    try:
        esperar_a(lambda: f":{puerto}/" in preparado.registro)
        preparado.urls = [f"http://127.0.0.1:{puerto}"]

        assert preparado.jugador()("perfil")
        assert local.en_marcha(preparado.carpeta) == preparado.urls
    finally:
        preparado.detener()


def test_un_segundo_servir_y_un_puerto_ocupado_se_explican(banco_sqlite, apagado):
    nodos, puerto = banco_sqlite.ficha.nodos, str(urlsplit(banco_sqlite.urls[0]).port)

    with ThreadPoolExecutor() as hilos:
        repetido = hilos.submit(banco_sqlite.orden, "servir", "--puerto", "0")
        sin_puerto = [
            hilos.submit(apagado.orden, *orden, "--puerto", puerto)
            for orden in (["servir"], ["nodo", "--nombre", "otro"])
        ]

    assert repetido.result().returncode == local.YA_HAY_OTRO
    assert banco_sqlite.urls[0] in repetido.result().stderr
    for hecho in (futuro.result() for futuro in sin_puerto):
        assert hecho.returncode == 1
        assert re.fullmatch(rf"El puerto {puerto} está ocupado.*--puerto \d+\.\n", hecho.stderr)
    assert banco_sqlite.ficha.nodos == nodos


def test_si_esta_ocupado_un_puerto_que_no_se_pidio_se_dice_cuales_hacen_falta():
    primero = puertos.libres("127.0.0.1", 4)
    dicho = f"{primero + 2} está ocupado, y el servidor usa del {primero} al {primero + 3}"
    with socket.create_server(("127.0.0.1", primero + 2)), pytest.raises(ErrorDeJuego, match=dicho):
        puertos.exigir_libres("127.0.0.1", primero, 4)


def test_una_ficha_vieja_no_hace_tocar_procesos_ajenos_y_sin_redis_corre_un_nodo(
    banco_sqlite, apagado, tmp_path
):
    """The strangers: another cluster, as after copying its folder, and a shell in this folder."""
    ajenos = [psutil.Process(banco_sqlite.lanzador.pid)]
    ajenos += ajenos[0].children()
    dormir = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(dormir, cwd=apagado.carpeta, stdin=subprocess.PIPE) as vecino:
        copia = json.loads((banco_sqlite.carpeta / ficha.NOMBRE).read_bytes())
        copia["nodos"].append({"nombre": "nodo3", "url": banco_sqlite.urls[0], "pid": vecino.pid})
        copia["lanzador"]["temporal"] = True
        (apagado.carpeta / ficha.NOMBRE).write_text(json.dumps(copia))
        (tmp_path / "apt-get").touch(0o755)  # Only looked for.
        apagado.entorno["PATH"] = str(tmp_path)

        apagado.arrancar()

        assert vecino.poll() is None
    assert not any(map(termino, ajenos))
    assert banco_sqlite.ficha.lanzador == ajenos[0].pid
    assert {n.pid for n in banco_sqlite.ficha.nodos} < {proceso.pid for proceso in ajenos}
    assert (len(apagado.urls), apagado.ficha.redis) == (1, None)
    assert "sudo apt-get install redis-server" in apagado.registro
    ana, luis = (apagado.jugador().preparar() for _ in range(2))
    empezar(ana, luis)
    assert jugar_turno(ana, luis)[0]["turno"] == 2


def test_dos_consolas_a_la_vez_arrancan_un_solo_cluster_en_un_puerto_libre(apagado):
    habitual = puertos.libres("127.0.0.1", 4)
    apagado.entorno["TRAMPA_PUERTO_HABITUAL"] = str(habitual)

    with ocupado(habitual), ThreadPoolExecutor() as hilos:
        consolas = list(
            hilos.map(
                lambda nombre: apagado.orden("consola", entrada=f"conectar {nombre} 1234\n"),
                ["ana", "luis"],
            )
        )

    assert [consola.returncode for consola in consolas] == [0, 0], consolas
    assert [urlsplit(nodo.url).port for nodo in apagado.ficha.nodos] == [habitual + 1, habitual + 2]
    assert apagado.valor("SELECT count(*) FROM entrenadores_entrenador") == 2
    lanzador = psutil.Process(apagado.ficha.lanzador)
    assert lanzador.cmdline()[-2:] == ["--apagar-tras", "120"]
    suyos = {lanzador, *lanzador.children()}

    def en_la_carpeta():
        todos = psutil.process_iter(["cwd"])
        return {proceso for proceso in todos if proceso.info["cwd"] == str(apagado.carpeta)}

    esperar_a(lambda: en_la_carpeta() == suyos)
    assert len(suyos) == 4
    assert local.detener(apagado.carpeta)
    assert en_la_carpeta() == set()


@pytest.mark.largo
def test_un_aula_con_tls_se_anuncia_y_el_cluster_se_apaga_solo_cuando_nadie_lo_usa():
    argumentos = ["--host", "0.0.0.0", "--tls", "--apagar-tras", "6"]
    with Banco(argumentos=argumentos) as banco:
        contexto = ssl.create_default_context(cafile=banco.carpeta / "tls" / "certificado.pem")
        ana, luis = (banco.visitante(nodo, ssl=contexto) for nodo in (0, 1))
        desde = time.monotonic()
        for jugador, nombre in ((ana, "ana"), (luis, "luis")):
            assert jugador.entrar(f"conectar {nombre} 1234")["nodos"] == banco.urls
        empezar(ana.preparar(), luis.preparar())
        assert jugar_turno(ana, luis)[0]["turno"] == 2
        esperar_a(lambda: "consola --servidor https://" in banco.registro)
        assert huella_de(ana.ws.socket.getpeercert(binary_form=True)) in banco.registro
        for host, estado in ((socket.gethostname(), 200), ("otro.example", 400)):
            cabeceras = {"Host": host}
            pagina = pedir_http(banco.urls[0], "GET", "/", cabeceras=cabeceras, context=contexto)
            assert pagina[0] == estado
        hijos = psutil.Process(banco.lanzador.pid).children()
        escuchas = [c.laddr.ip for p in hijos for c in p.net_connections() if c.status == "LISTEN"]
        assert sorted(escuchas) == ["0.0.0.0", "0.0.0.0", "127.0.0.1"]  # The last is Redis.
        time.sleep(max(0, desde + 8 - time.monotonic()))
        assert ana("estado")["turno"] == 2  # A silent console counts as use.

        # A close frame with more behind it than a node parses at once must not leave it in use.
        banco.visitante(0, ssl=contexto).ws.socket.sendall(b"\x88\x80" + bytes(4000))
        banco.cerrar_jugadores()

        assert banco.lanzador.wait(ESPERA) == 0
        assert all(map(termino, hijos))
        assert not (banco.carpeta / ficha.NOMBRE).exists()
        banco.auditar()
