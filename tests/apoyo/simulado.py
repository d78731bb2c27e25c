"""Two real nodes inside the test's own process, on a clock that the test moves.

Commands, battles, services and the database are the real ones. Only the sockets and Redis are
stood in for, by queues. Nothing happens between two calls, so a loaded machine changes no result:

    ana, luis = simulado.pareja()
    empezar(ana, luis, tiempo_turno=20)
    simulado.avanzar(19.9)
    assert not ana.recibidos("turno")
    ana.evento("turno")  # Waiting lets time pass too, until the event comes.
    assert simulado.ahora == pytest.approx(20)

It needs the thread's event loop, so it cannot be used by an async test or beside a browser.
"""

import asyncio
import logging
from collections import deque

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from entrenadores.claves import Argon2
from nodos import consumidor
from nodos.ciclo import CicloDelNodo
from nodos.cluster import SEGUNDOS_POR_LATIDO_EN_REPOSO, Expulsado
from nucleo.bd.cola import ColaDeEscritura
from tests.apoyo.cluster import ESPERA, Jugador, Jugadores
from tests.apoyo.datos import cargar_catalogo
from tests.apoyo.reloj import BucleSimulado


class _Socket:
    """Both ends: a node's `Enchufe`, and as much of a client's WebSocket as `Jugador` uses."""

    def __init__(self, bucle, ciclo):
        self._bucle = bucle
        self._hacia_el_nodo = asyncio.Queue()
        self.pendientes = deque()
        self.close_code = None
        self.enviados = 0
        self.lee = asyncio.Event()  # A test clears it for a client whose buffers are full.
        self.lee.set()
        scope = {
            "type": "websocket",
            "path": "/ws/",
            "headers": [(b"host", b"127.0.0.1")],
            "client": ["127.0.0.1", 0],
            "extensions": {consumidor.EXTENSION: (ciclo, self)},
        }
        self._hacia_el_nodo.put_nowait({"type": "websocket.connect"})
        aplicacion = consumidor.ConsumidorDeJugador.as_asgi()
        self._tarea = bucle.create_task(aplicacion(scope, self._hacia_el_nodo.get, self._aceptar))
        bucle.correr()

    async def _aceptar(self, mensaje):
        assert mensaje["type"] == "websocket.accept"

    # The node's end.

    @property
    def abierto(self):
        return self.close_code is None

    async def preparar(self, texto):
        pass

    async def esperar_a_que_lea(self):
        await self.lee.wait()

    def enviar(self, texto):
        if self.close_code is None:
            self.enviados += len(texto)
            self.pendientes.append(texto.decode())

    def pedir_acuse(self, al_llegar):
        if self.close_code is None:
            self._bucle.call_soon(al_llegar)

    def cerrar(self, codigo):
        if self.close_code is None:
            self.close_code = codigo
            self.lee.set()
            self._hacia_el_nodo.put_nowait({"type": "websocket.disconnect", "code": codigo})

    # The client's end.

    def send(self, texto):
        self._exigir_abierto()
        self._hacia_el_nodo.put_nowait({"type": "websocket.receive", "text": texto})

    def recv(self, espera):
        self._bucle.correr(espera, hasta=lambda: self.pendientes or self.close_code)
        if self._tarea.done():
            self._tarea.result()
        if self.pendientes:
            return self.pendientes.popleft()
        self._exigir_abierto()
        raise TimeoutError(f"Nothing came, and the simulated clock is at {self._bucle.time()}")

    def close(self):
        self.cerrar(1000)
        self._bucle.correr()

    def _exigir_abierto(self):
        if self.close_code is not None:
            raise ConnectionClosed(Close(self.close_code, ""), None)


class JugadorSimulado(Jugador):
    """Its waits, such as `evento(…, espera=90)`, are in simulated seconds."""

    def __init__(self, bucle, ciclo):
        self._bucle = bucle
        self._empezar(_Socket(bucle, ciclo), bucle.time)

    def recibidos(self, *nombres):
        """Take every event with one of those names that has come so far. No time passes."""
        self._bucle.correr()
        while self.ws.pendientes:
            self._leer(0)
        tomados = [evento for evento in self.eventos if evento["evento"] in nombres]
        self.eventos[:] = [evento for evento in self.eventos if evento["evento"] not in nombres]
        return tomados


class ClusterSimulado(Jugadores):
    """It has `cluster`'s ways of making players. The test may also use the ORM and `client`."""

    def __init__(self, bucle, nodos=2):
        self._bucle = bucle
        self._marchas = {}
        self.ciclos = {}
        for nodo in range(nodos):
            self.arrancar(nodo)

    @property
    def ahora(self):
        """Simulated seconds since the start."""
        return self._bucle.time()

    def avanzar(self, segundos):
        """Every heartbeat, periodic task and alarm on the way runs, each at its time."""
        self._bucle.correr(segundos)
        for marcha in self._marchas.values():
            if marcha.done():
                marcha.result()

    def suspender(self, segundos):
        """The machine sleeps. As under `servir`, a node that then gives itself up joins again."""
        self._bucle.suspender(segundos)
        self._bucle.correr(1)
        if not all(marcha.done() for marcha in self._marchas.values()):  # It may be resting.
            self._bucle.correr(SEGUNDOS_POR_LATIDO_EN_REPOSO)
        for nodo, marcha in list(self._marchas.items()):
            if marcha.done() and isinstance(marcha.exception(), Expulsado):
                self._marchas[nodo] = self._bucle.create_task(self._ejecutar(nodo))
        self.avanzar(0)

    def programar(self, segundos, funcion, pasadas=0):
        """Call it after that long and that many passes of the loop more, to race an alarm."""

        async def llamar():
            await asyncio.sleep(segundos)
            for _ in range(pasadas):
                await asyncio.sleep(0)
            return funcion()

        return self._bucle.create_task(llamar())

    def esperar_a(self, condicion, espera=ESPERA):
        """Let time pass until `condicion()` is true, and return it."""
        limite = self.ahora + espera
        while not (valor := condicion()):
            assert self.ahora < limite, "The condition never came true"
            self.avanzar(0.25)
        return valor

    def visitante(self, nodo=0):
        return JugadorSimulado(self._bucle, self.ciclos[nodo])

    def sql(self, sentencia, *valores):
        with connection.cursor() as cursor:
            cursor.execute(sentencia.replace("?", "%s"), valores or None)
            return cursor.fetchall() if cursor.description else []

    def escribir(self, funcion, nodo=0):
        """The result of `funcion(NodoLocal)`, run in one of that node's write transactions."""
        local = self.ciclos[nodo].nodo
        futuro = local.base.escribir(lambda: funcion(local))
        self._bucle.correr(ESPERA, hasta=futuro.done)
        return futuro.result()

    def arrancar(self, nodo):
        self._marchas[nodo] = self._bucle.create_task(self._ejecutar(nodo))
        self.avanzar(0)

    def detener(self, nodo):
        """With no goodbye: its sockets close, and the others find out by its silence."""
        self._marchas.pop(nodo).cancel()
        self.avanzar(0)

    async def _ejecutar(self, nodo):
        base = ColaDeEscritura()
        ciclo = CicloDelNodo(f"nodo{nodo + 1}", f"http://127.0.0.1:{8000 + nodo}", base)
        try:
            await ciclo.registrar()
            self.ciclos[nodo] = ciclo
            await ciclo.ejecutar()
        finally:
            self.ciclos.pop(nodo, None)
            ciclo.detener()


@pytest.fixture
def simulado(transactional_db, settings, monkeypatch, caplog):
    """A `ClusterSimulado` for this test alone, with the shipped catalogue and no trainers."""
    with connection.cursor() as cursor:  # Ids start again, so the first room is S-1001.
        cursor.execute("DELETE FROM sqlite_sequence")
    cargar_catalogo()
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # `ColaDeEscritura` would leave it set.
    monkeypatch.setattr(consumidor, "RAFAGA", 10**9)  # Here a whole battle takes no time.
    monkeypatch.setattr(Argon2, "memory_cost", 8)  # Hashing would be a third of a test.
    with BucleSimulado() as bucle:
        yield ClusterSimulado(bucle)
    trazas = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not trazas
