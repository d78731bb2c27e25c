"""Addresses: this machine's own, and where a node listens. No Django."""

import ipaddress
import json
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil

TODAS = ("0.0.0.0", "::")
ELEGIDA = "direccion.json"
_FORMATO = 1
_VIRTUALES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "bridge")


@dataclass(frozen=True)
class Escucha:
    """Where a node listens. With `puerto_seguro`, that port is HTTPS and `puerto` is plain."""

    host: str = "127.0.0.1"
    puerto: int = 0
    puerto_seguro: int = 0


def url_de(host: str, puerto: int, tls: bool) -> str:
    return f"{'https' if tls else 'http'}://{entre_corchetes(host)}:{puerto}"


def entre_corchetes(host: str) -> str:
    return f"[{host}]" if ":" in host and not host.startswith("[") else host


def es_local(anfitrion: str) -> bool:
    """No other machine reaches the server by this name, or has this address."""
    try:
        direccion = ipaddress.ip_address(anfitrion.strip("[]").removeprefix("::ffff:"))
    except ValueError:
        return anfitrion == "localhost"
    return direccion.is_loopback or direccion.is_unspecified


def alcanzable(url: str, anfitrion: str) -> str:
    """A node that listens on every address is reached by the name that this client came in by."""
    partes = urlsplit(url)
    if partes.hostname in TODAS and partes.port:
        return url_de(anfitrion or "127.0.0.1", partes.port, partes.scheme == "https")
    return url


def de_la_red() -> dict[str, str]:
    """The IPv4 addresses that others may reach right now, each with its interface.

    The default route's comes first. A tunnel's comes last, even if it holds a default route.
    """
    estados, rutas = psutil.net_if_stats(), rutas_por_defecto(_tabla_de_rutas())
    halladas = {
        direccion.address: nombre
        for nombre, direcciones in psutil.net_if_addrs().items()
        for direccion in direcciones
        if nombre in estados
        and estados[nombre].isup
        and direccion.family == socket.AF_INET
        and not (ip := ipaddress.ip_address(direccion.address)).is_loopback
        and not ip.is_link_local
    }

    def orden(par: tuple[str, str]) -> tuple[bool, int, bool]:
        suyas = (puesto for puesto, ruta in enumerate(rutas) if not set(par).isdisjoint(ruta))
        tunel = "pointopoint" in estados[par[1]].flags
        return tunel, next(suyas, len(rutas)), par[1].lower().startswith(_VIRTUALES)

    return dict(sorted(halladas.items(), key=orden))


def rutas_por_defecto(tabla: str) -> list[list[str]]:
    """The words of each default route, best first. One word is its interface or its address."""
    rutas: list[tuple[int, list[str]]] = []
    for palabras in map(str.split, tabla.splitlines()):
        match palabras:
            case [_, "00000000", _, _, _, _, metrica, "00000000", *_]:  # Linux.
                rutas.append((int(metrica), palabras))
            case ["default", *_]:  # macOS, which lists them in order.
                rutas.append((0, palabras))
            case ["0.0.0.0", "0.0.0.0", _, _, metrica] if metrica.isdigit():  # Windows.
                rutas.append((int(metrica), palabras))
    return [palabras for _, palabras in sorted(rutas, key=lambda ruta: ruta[0])]


def _tabla_de_rutas() -> str:
    """Asking a socket for its address would name a VPN that routes around the default route."""
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        tabla = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        return tabla.stdout.decode(errors="replace")
    return ""


def nombres_propios(host: str) -> list[str]:
    """What a client may put in `Host` to reach a node that listens on `host`."""
    if host not in TODAS:
        return [entre_corchetes(host)]
    equipo = socket.gethostname().lower()
    todas = (d for lista in psutil.net_if_addrs().values() for d in lista)
    ips = [
        d.address.partition("%")[0] for d in todas if d.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [*map(entre_corchetes, ips), equipo, f"{equipo.partition('.')[0]}.local", "0.0.0.0"]


def para_la_clase(host: str, admitidos: Sequence[str]) -> dict[str, str]:
    """What a QR code may name this machine by, the likeliest first. A name has no interface."""
    if es_local(host) and host not in TODAS:
        return {}
    propias = de_la_red() if host in TODAS else {entre_corchetes(host): ""}
    nombres = (n for n in admitidos if n[:1].isalnum() and not es_local(n) and not _es_ip(n))
    return propias and propias | dict.fromkeys(nombres, "")


def elegida(carpeta: Path) -> str:
    """The address that a teacher chose for QR codes. This machine may no longer have it."""
    try:
        return str(json.loads((carpeta / ELEGIDA).read_bytes())["direccion"])
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def elegir(carpeta: Path, direccion: str) -> None:
    """An empty `direccion` goes back to the default route's."""
    documento = {"formato": _FORMATO, "direccion": direccion}
    (carpeta / ELEGIDA).write_text(f"{json.dumps(documento)}\n", encoding="ascii")


def _es_ip(nombre: str) -> bool:
    return nombre.replace(".", "").isdigit()
