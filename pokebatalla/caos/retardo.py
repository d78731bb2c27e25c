"""A relay on loopback that makes PostgreSQL seem a network away."""

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

_PUERTO_HABITUAL = 5432


@contextmanager
def con_retardo(url: str, milisegundos: float) -> Iterator[str]:
    """The URL of the same database, with each request held that long on its way there."""
    partes = urlsplit(url)
    destino = partes.hostname or "127.0.0.1", str(partes.port or _PUERTO_HABITUAL)
    # It ends when its input closes, so it cannot outlive this process.
    orden = [sys.executable, "-I", __file__, *destino, str(milisegundos)]
    with subprocess.Popen(orden, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as rele:
        assert rele.stdout
        cuenta, arroba, _ = partes.netloc.rpartition("@")
        lugar = f"{cuenta}{arroba}127.0.0.1:{int(rele.stdout.readline())}"
        yield partes._replace(netloc=lugar).geturl()


def _aceptar(escucha: socket.socket, destino: tuple[str, int], segundos: float) -> None:
    while True:
        cliente, _ = escucha.accept()
        threading.Thread(target=_unir, args=(cliente, destino, segundos), daemon=True).start()


def _unir(cliente: socket.socket, destino: tuple[str, int], segundos: float) -> None:
    with cliente, suppress(OSError), socket.create_connection(destino) as base:
        vuelta = threading.Thread(target=_pasar, args=(base, cliente, 0), daemon=True)
        vuelta.start()
        _pasar(cliente, base, segundos)
        vuelta.join()


def _pasar(de: socket.socket, a: socket.socket, segundos: float) -> None:
    with suppress(OSError):
        a.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while trozo := de.recv(1 << 18):
            if segundos:
                time.sleep(segundos)
            a.sendall(trozo)
    with suppress(OSError):
        a.shutdown(socket.SHUT_RDWR)


def _servir(equipo: str, puerto: str, milisegundos: str) -> None:
    escucha = socket.create_server(("127.0.0.1", 0))
    argumentos = escucha, (equipo, int(puerto)), float(milisegundos) / 1000
    threading.Thread(target=_aceptar, args=argumentos, daemon=True).start()
    print(escucha.getsockname()[1], flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _servir(*sys.argv[1:])
