"""Real clusters, and players who speak the protocol with nothing but a WebSocket."""

import atexit
import itertools
import json
import shutil
import sqlite3
import time
from contextlib import closing
from functools import cache

import pytest
from websockets.sync.client import connect

from pokebatalla.lanzador.temporal import ClusterTemporal
from tests.apoyo.azar import sufijo

ESPERA = 90


def esperar_a(condicion, espera=ESPERA):
    """Poll until `condicion()` is true, and return it."""
    limite, desde = time.monotonic() + espera, time.monotonic()
    while not (valor := condicion()):
        assert time.monotonic() < limite, "The condition never came true"
        time.sleep(0.03 if time.monotonic() < desde + 0.5 else 0.06)  # Asking costs CPU too.
    return valor


class Jugador:
    """One socket. Events that arrive while it waits for a reply are kept in `eventos`."""

    def __init__(self, url, **opciones):
        self.url = url
        direccion = url.replace("http", "ws", 1) + "/ws/"
        opciones = {"proxy": None, "max_size": None, "max_queue": None, **opciones}
        self._conexion = connect(direccion, open_timeout=ESPERA, ping_interval=None, **opciones)
        self._empezar(self._conexion.__enter__(), time.monotonic)

    def _empezar(self, ws, reloj):
        self.ws, self._reloj = ws, reloj
        self.eventos = []
        self.usuario = self.token = self.vista = None
        self._ids = itertools.count(1)
        self._respuestas = {}

    def enviar(self, orden, **campos):
        """Send without waiting, and return the id for `respuesta`."""
        id = next(self._ids)
        self.ws.send(json.dumps({"id": id, "orden": orden, **campos}))
        return id

    def respuesta(self, id):
        while id not in self._respuestas:
            self._leer(ESPERA)
        return self._respuestas.pop(id)

    def pedir(self, orden, **campos):
        return self.respuesta(self.enviar(orden, **campos))

    def __call__(self, orden, **campos):
        """The `datos` of a command that must succeed."""
        respuesta = self.pedir(orden, **campos)
        assert respuesta["ok"], (orden, respuesta)
        return respuesta["datos"]

    def error(self, orden, **campos):
        """The code of a command that must fail."""
        respuesta = self.pedir(orden, **campos)
        assert not respuesta["ok"] and respuesta["mensaje"], (orden, respuesta)
        return respuesta["error"]

    def evento(self, *nombres, espera=ESPERA):
        """Take the oldest event with one of those names, waiting for it if need be."""
        limite = self._reloj() + espera
        while True:
            for puesto, evento in enumerate(self.eventos):
                if evento["evento"] in nombres:
                    return self.eventos.pop(puesto)
            self._leer(limite - self._reloj())

    def entrar(self, orden):
        datos = self(orden)
        self.usuario, self.token = datos["usuario"], datos["token"]
        return datos

    def preparar(self):
        """Open the free pack, and load its first three Pokémon."""
        pokemon = self("abrir_sobre ultimo")["pokemon"]
        self("seleccionar_equipo " + ",".join(f"#{p['id']}" for p in pokemon[:3]))
        return self

    def atacar(self, **campos):
        """Choose the move that does most damage."""
        mejor = max(self.vista["opciones"], key=lambda opcion: opcion["dano_maximo"])
        return self(f"ataque {mejor['nombre']}", turno=self.vista["turno"], **campos)

    def cerrar(self):
        self.ws.close_timeout = 1
        self.ws.close()

    def _leer(self, espera):
        mensaje = json.loads(self.ws.recv(espera))
        if "evento" not in mensaje:
            self._respuestas[mensaje["id"]] = mensaje
            return
        self.eventos.append(mensaje)
        if "propio" in mensaje:
            self.vista = mensaje


def empezar(uno, otro, tiempo_turno=300):
    """Take two prepared players through a room to their battle's first turn."""
    sala = uno(f"crear_sala tiempo_turno={tiempo_turno}")["id_sala"]
    otro(f"unirse_sala {sala}")
    batalla = uno(f"iniciar_batalla {sala}")
    for jugador in (uno, otro):
        assert jugador.evento("inicio")["id_batalla"] == batalla["id_batalla"]
    return batalla


def jugar_turno(*jugadores):
    """Everyone attacks. Returns each one's `turno` or `fin`."""
    for jugador in jugadores:
        jugador.atacar()
    return [jugador.evento("turno", "fin") for jugador in jugadores]


def jugar_hasta_el_fin(*jugadores):
    while (eventos := jugar_turno(*jugadores))[0]["evento"] != "fin":
        pass
    return eventos


class Jugadores:
    """Making players and looking at their accounts, given a cluster's `visitante` and `sql`."""

    def jugador(self, nodo=0, usuario=None, clave="1234"):
        """Signed in: as a new trainer with a name of its own, unless `usuario` is given."""
        jugador = self.visitante(nodo)
        jugador.entrar(f"conectar {usuario or 'j' + sufijo()} {clave}")
        return jugador

    def pareja(self):
        """Two new trainers with teams loaded, on different nodes."""
        return self.jugador(0).preparar(), self.jugador(1).preparar()

    def reanudar(self, anterior, nodo=0):
        jugador = self.visitante(nodo)
        jugador.entrar(f"reanudar {anterior.token}")
        return jugador

    def dar(self, jugador, *especies, nivel=10):
        """Grant Pokémon, and return their ids."""
        return [
            self.sql(
                "INSERT INTO entrenadores_pokemon (entrenador_id, especie_id, nivel, experiencia)"
                " SELECT e.id, s.id, ?, 0 FROM entrenadores_entrenador e, entrenadores_especie s"
                " WHERE e.username = ? AND s.nombre = ? RETURNING id",
                *(nivel, jugador.usuario, especie),
            )[0][0]
            for especie in especies
        ]

    def pagos(self, batalla):
        filas = self.sql(
            "SELECT cantidad FROM entrenadores_apunte WHERE motivo = 'batalla' AND referencia = ?",
            str(batalla["id_batalla"]),
        )
        return sorted(cantidad for (cantidad,) in filas)


@cache
def _carpeta_recien_estrenada():
    """Migrated and filled once. It has no secrets, so each copy makes its own."""
    molde = ClusterTemporal()
    atexit.register(shutil.rmtree, molde.carpeta, ignore_errors=True)
    hecho = molde.orden("exportar")
    assert hecho.returncode == 0, hecho.stderr
    (molde.carpeta / "secreto.key").unlink()
    return molde.carpeta


class Cluster(Jugadores, ClusterTemporal):
    """`urls`, `carpeta`, `ficha` (the pids), `orden(...)`, `detener()` and `arrancar()`.

    It starts on a copy of a new data folder. To test a first start, give it an empty `carpeta`.
    """

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.abiertos = []
        if self._desechable and "DATABASE_URL" not in self.entorno:
            shutil.copytree(_carpeta_recien_estrenada(), self.carpeta, dirs_exist_ok=True)

    def visitante(self, nodo=0, **opciones):
        """A socket with no session."""
        self.abiertos.append(Jugador(self.urls[nodo], **opciones))
        return self.abiertos[-1]

    def sql(self, sentencia, *valores):
        """Plain SQL with `?` placeholders, behind the server's back."""
        if url := self.entorno.get("DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as base:
                cursor = base.execute(sentencia.replace("?", "%s"), valores or None)
                return cursor.fetchall() if cursor.description else []
        ruta = self.carpeta / "pokebatalla.sqlite3"
        with closing(sqlite3.connect(ruta, timeout=ESPERA, isolation_level=None)) as base:
            return base.execute(sentencia, valores).fetchall()

    def cerrar_jugadores(self):
        while self.abiertos:
            self.abiertos.pop().cerrar()

    def __exit__(self, *error):
        self.cerrar_jugadores()
        super().__exit__(*error)


def exigir_registro_limpio(cluster):
    assert "Traceback" not in cluster.registro, cluster.registro


@pytest.fixture(scope="session")
def _cluster_compartido():
    with Cluster() as compartido:
        yield compartido
        exigir_registro_limpio(compartido)


@pytest.fixture
def cluster(_cluster_compartido):
    """Two nodes and Redis, shared by many tests: use new names, kill nothing, edit no catalogue."""
    yield _cluster_compartido
    _cluster_compartido.cerrar_jugadores()


@pytest.fixture
def cluster_propio():
    """A fresh cluster for this test alone. It takes several seconds to start."""
    with Cluster() as propio:
        yield propio
        exigir_registro_limpio(propio)


def contar_bytes(jugador):
    """A list that gets the size of each read from this player's socket."""
    leidos, protocolo = [], jugador.ws.protocol
    recibir = protocolo.receive_data
    protocolo.receive_data = lambda datos: (leidos.append(len(datos)), recibir(datos))
    return leidos
