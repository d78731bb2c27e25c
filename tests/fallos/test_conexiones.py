"""Sockets that idle, come and go, crowd in, or stop reading."""

import asyncio
import json
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import ESPERA, empezar, esperar_a, jugar_turno
from tests.fallos.banco import Banco, pedir_http

pytestmark = pytest.mark.lento(2)

DOS_DIAS = 2 * 24 * 3600
# Past Redis's 5 s read time-out and daphne's first ping, at 20 s.
SEGUNDOS_DE_SILENCIO = 25


@contextmanager
def pocos_descriptores():
    """What a shell on macOS allows."""
    antes = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, antes[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, antes)


@pytest.fixture(scope="module", autouse=True)
def callados():
    """They wait, on a cluster where nothing else happens, while this file's other tests run."""
    with ExitStack() as pila:
        with pocos_descriptores():
            banco = pila.enter_context(Banco())
        pareja, solo = banco.pareja(), banco.jugador(1)
        empezar(*pareja)
        for nodo in ("nodo1", "nodo2"):  # Past every expiry that daphne or Channels has.
            banco.preguntar(nodo, "adelantar", calendario=DOS_DIAS)
        yield banco, pareja, solo, time.monotonic()


def abrir(url):
    return connect(url.replace("http", "ws") + "/ws/", proxy=None, open_timeout=ESPERA)


async def ir_y_venir(url, cuantas, token):
    """Some sign in, some say nothing. Half leave without a goodbye."""

    async def visitar(numero):
        async with abrir(url) as ws:
            if numero % 3:
                orden = f"reanudar {token}" if numero % 25 == 1 else "nodos"
                await ws.send(json.dumps({"id": 1, "orden": orden}))
                if numero % 3 == 1 and orden == "nodos":
                    assert json.loads(await ws.recv())["ok"]
            if numero % 2:
                ws.transport.abort()

    for desde in range(0, cuantas, 50):
        await asyncio.gather(*map(visitar, range(desde, desde + 50)))


@pytest.mark.largo
def test_tras_miles_de_conexiones_las_tareas_la_memoria_y_la_base_vuelven_a_su_nivel(
    banco_postgres,
):
    banco, url = banco_postgres, banco_postgres.urls[0]
    ana, nodo = banco.jugador(), banco.proceso("nodo1")
    ana.cerrar()
    portador = {"Authorization": f"Bearer {ana.token}"}

    def oleada(cuantas):
        asyncio.run(ir_y_venir(url, cuantas, ana.token))
        for _ in range(cuantas // 50):
            assert pedir_http(url, "GET", "/api/sesion", cabeceras=portador)[0] == 200
        esperar_a(lambda: banco.salud(0)["jugadores"] == 0)

    def medir():
        # A node forgets what each sender has cost only as it serves the next one.
        asyncio.run(ir_y_venir(url, 50, ana.token))
        esperar_a(lambda: banco.salud(0)["jugadores"] == 0)
        time.sleep(1.5)  # daphne sweeps its closed connections once a second.
        conexiones = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        medida = banco.preguntar("nodo1", "censo")
        return {**medida, "descriptores": nodo.num_fds(), "base": banco.valor(conexiones)}

    oleada(100)
    antes = medir()

    oleada(2000)

    # Under one block of memory for each connection, which takes hundreds while it is open.
    margen = {"tareas": 3, "hilos": 8, "descriptores": 4, "base": 3, "bloques": 2000}
    # The node's pools start their threads when first needed, and each keeps a connection.
    por_hilo = {"descriptores": 1, "base": 1, "bloques": 1000}

    def volvio():
        print(antes, ahora := medir())
        nuevos = max(0, ahora["hilos"] - antes["hilos"])
        return all(ahora[q] <= antes[q] + margen[q] + nuevos * por_hilo.get(q, 0) for q in margen)

    esperar_a(volvio)
    assert banco.proceso("nodo1") == nodo


def test_quien_deja_de_leer_pierde_su_conexion_y_no_frena_a_su_rival(banco_sqlite):
    banco = banco_sqlite
    estrecho = socket.socket()
    estrecho.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    estrecho.connect(("127.0.0.1", urlsplit(banco.urls[0]).port))
    sordo = banco.visitante(0, sock=estrecho, max_queue=1, compression=None)
    sordo.entrar(f"conectar s{sufijo()} 1234")
    ana = banco.jugador(0).preparar()
    empezar(ana, sordo.preparar())

    for _ in range(30):  # Enough to fill every buffer on the way.
        sordo.enviar("pokedex")
    for turno in range(1, 11):
        sordo.enviar("pasar")
        ana("pasar")
        assert ana.evento("turno")["turno"] == turno + 1

    def seguir_pidiendo():
        try:
            for _ in range(3):
                sordo.enviar("pokedex")
        except Exception:  # Dropped.
            return True
        ana("estado")
        return any(evento["evento"] == "ausente" for evento in ana.eventos)

    antes = banco.preguntar("nodo1", "paciencia", segundos=2)
    try:
        esperar_a(seguir_pidiendo, 90)
    finally:
        banco.preguntar("nodo1", "paciencia", segundos=antes)
    assert ana.evento("ausente")["jugador"] == sordo.usuario
    assert banco.reanudar(sordo).evento("estado")["turno"] == 11


def test_cuarenta_que_entran_a_la_vez_no_detienen_una_batalla(banco_sqlite):
    """The first hash on each node never ends until the battle has played its turns."""
    banco = banco_sqlite
    ana, luis = banco.pareja()
    empezar(ana, luis)
    trampas = [banco.armar(nodo, "antes_de_cifrar", "esperar") for nodo in ("nodo1", "nodo2")]
    visitantes = [banco.visitante(numero % 2) for numero in range(40)]

    def entrar(numero):
        usuario = f"c{sufijo()}"
        if numero < len(visitantes):
            return visitantes[numero](f"conectar {usuario} 1234")
        credenciales = {"usuario": usuario, "clave": "1234"}
        return pedir_http(banco.urls[numero % 2], "POST", "/api/sesion", credenciales)[1]

    with ThreadPoolExecutor(50) as hilos:
        entradas = [hilos.submit(entrar, numero) for numero in range(50)]
        try:
            for trampa in trampas:
                trampa.esperar()
            assert [jugar_turno(ana, luis)[0]["turno"] for _ in range(2)] == [2, 3]
            luis.cerrar()
            luis = banco.reanudar(luis)
            assert luis.evento("estado")["turno"] == 3
            assert not any(entrada.done() for entrada in entradas)
        finally:
            for trampa in trampas:
                trampa.soltar()
        ana("pasar"), luis("pasar")
        assert ana.evento("turno")["turno"] == 4
        assert not all(entrada.done() for entrada in entradas)
    assert all(entrada.result()["nueva"] for entrada in entradas)


def test_un_socket_callado_mucho_tiempo_sigue_recibiendo_sus_eventos(callados):
    banco, (ana, luis), solo, desde = callados
    time.sleep(max(0, desde + SEGUNDOS_DE_SILENCIO - time.monotonic()))

    assert [evento["turno"] for evento in jugar_turno(ana, luis)] == [2, 2]
    retador = banco.jugador(0).preparar()
    retador(f"retar {solo.usuario}")
    assert solo.evento("reto")["usuario"] == retador.usuario
    banco.auditar()


def test_un_nodo_admite_mas_sockets_de_los_que_permitia_quien_lo_arranco(callados):
    banco = callados[0]

    async def llenar():
        async with AsyncExitStack() as pila:
            for _ in range(300):
                await pila.enter_async_context(abrir(banco.urls[0]))
            assert banco.salud(0)["jugadores"] > 300

    asyncio.run(llenar())
