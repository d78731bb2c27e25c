"""A private Redis for one cluster: on loopback, with a password, and keeping nothing on disk."""

import os
import secrets
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from pokebatalla.carpeta import escribir_privado
from pokebatalla.lanzador import puertos

PROGRAMAS = ("redis-server", "valkey-server")
_INSTALADORES = {
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install redis",
    "pacman": "sudo pacman -S valkey",
    "zypper": "sudo zypper install redis",
    "apk": "sudo apk add redis",
    "brew": "brew install redis",
}


@dataclass(frozen=True)
class RedisPropio:
    orden: list[str]
    url: str


def disponible() -> bool:
    return bool(os.environ.get("REDIS_URL") or programa())


def preparar(carpeta: Path) -> RedisPropio | None:
    """None if Redis is not installed."""
    ejecutable = programa()
    if ejecutable is None:
        return None
    puerto, clave = puertos.libres("127.0.0.1", 1), secrets.token_hex(24)
    # In a file, because other users can read a process's arguments.
    ajustes = f"""\
bind 127.0.0.1
port {puerto}
requirepass {clave}
save ""
appendonly no
dbfilename redis-sin-uso.rdb
loglevel warning
hz 1
"""
    escribir_privado(carpeta / "redis.conf", ajustes.encode())
    return RedisPropio([ejecutable, "./redis.conf"], f"redis://:{clave}@127.0.0.1:{puerto}/0")


def como_instalarlo() -> str:
    if sys.platform == "win32":
        return "Para tener dos nodos, arranca el servidor en Linux, en macOS o en WSL."
    for gestor, orden in _INSTALADORES.items():
        if shutil.which(gestor):
            return f"Para tener dos nodos, instálalo con: {orden}"
    return "Para tener dos nodos, instala redis-server o define REDIS_URL."


def programa() -> str | None:
    return None if os.name == "nt" else next(filter(None, map(shutil.which, PROGRAMAS)), None)
