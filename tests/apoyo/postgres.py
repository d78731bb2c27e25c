"""A real PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from pokebatalla.lanzador import puertos
from tests.apoyo.cluster import esperar_a


def carpeta_de_programas():
    de_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (de_debian and de_debian[-1])
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    """`base_nueva()` gives the DATABASE_URL of an empty database."""

    def __init__(self, programas):
        self.programas = programas
        self.carpeta = Path(tempfile.mkdtemp(prefix="pokebatalla-postgres-"))
        self.puerto = puertos.libres("127.0.0.1", 1)
        self._clave = secrets.token_hex(12)
        self._usuario = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self):
        (self.carpeta / "clave").write_text(self._clave)
        if self._usuario:
            for ruta in (self.carpeta, self.carpeta / "clave"):
                shutil.chown(ruta, self._usuario)
        opciones = "-U juego -A scram-sha-256 --pwfile clave -E UTF8 --no-locale --no-sync"
        self._correr("initdb", "-D", "datos", *opciones.split())
        with (self.carpeta / "datos" / "postgresql.conf").open("a") as ajustes:
            ajustes.write(
                f"port = {self.puerto}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )
        self.arrancar()
        return self

    def __exit__(self, *_):
        self.matar()
        shutil.rmtree(self.carpeta, ignore_errors=True)

    def arrancar(self):
        if not (self.carpeta / "datos" / "postmaster.pid").exists():
            self._correr("pg_ctl", "-D", "datos", "-l", "registro", "-w", "start")

    def matar(self):
        """With no checkpoint, as in a crash."""
        if (self.carpeta / "datos" / "postmaster.pid").exists():
            self._correr("pg_ctl", "-D", "datos", "-m", "immediate", "-w", "stop")

    def base_nueva(self):
        nombre = "b" + secrets.token_hex(6)
        self.sql(f"CREATE DATABASE {nombre}")
        return self._url(nombre)

    def sql(self, sentencia):
        """Run it from outside the game's databases."""
        with psycopg.connect(self._url("postgres"), autocommit=True) as conexion:
            cursor = conexion.execute(sentencia)
            return cursor.fetchall() if cursor.description else []

    def _url(self, base):
        return f"postgresql://juego:{self._clave}@127.0.0.1:{self.puerto}/{base}"

    def _correr(self, programa, *argumentos):
        hecho = subprocess.run(
            [self.programas / programa, *argumentos],
            cwd=self.carpeta,
            user=self._usuario,
            capture_output=True,
            text=True,
            check=False,
        )
        assert hecho.returncode == 0, hecho.stdout + hecho.stderr


_DEL_JUEGO = (
    "SELECT pid, state FROM pg_stat_activity WHERE datname = current_database()"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)


@contextmanager
def conexiones_mudas(url):
    """Each stays open, and is never answered. New ones work, as after a failover."""
    parados = []

    def parar(proceso):
        proceso.suspend()
        if dict(base.execute(_DEL_JUEGO)).get(proceso.pid, "idle") == "idle":
            return True
        proceso.resume()  # It may hold a lock, which a new primary would not.
        return False

    try:
        with psycopg.connect(url, autocommit=True) as base:
            for pid, _ in base.execute(_DEL_JUEGO).fetchall():
                with suppress(psutil.NoSuchProcess):
                    parados.append(psutil.Process(pid))  # A child of the tests' own PostgreSQL.
                    esperar_a(lambda: parar(parados[-1]))
        yield len(parados)
    finally:
        for proceso in parados:
            with suppress(psutil.NoSuchProcess):
                proceso.resume()


@contextmanager
def enlace_lento(puerto, bytes_por_segundo):
    """A port on loopback that leads to that one, at that speed each way."""

    def pasar(origen, destino):
        with suppress(OSError):
            while trozo := origen.recv(4096):
                destino.sendall(trozo)
                time.sleep(len(trozo) / bytes_por_segundo)
            destino.shutdown(socket.SHUT_WR)

    class Enlace(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", puerto)) as base:
                threading.Thread(target=pasar, args=[base, self.request], daemon=True).start()
                pasar(self.request, base)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Enlace) as servidor:
        servidor.daemon_threads = True
        # Or it would take everything at once, as no slow link does.
        servidor.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
        threading.Thread(target=servidor.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield servidor.server_address[1]
        finally:
            servidor.shutdown()


@pytest.fixture(scope="session")
def postgres():
    programas = carpeta_de_programas()
    if programas is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres(programas) as servidor:
        yield servidor
