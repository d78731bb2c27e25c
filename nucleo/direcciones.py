"""Addresses: this machine's own, and a node's as a given client can reach it. No Django."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

TODAS = ("0.0.0.0", "::")


def url_de(host: str, puerto: int, tls: bool) -> str:
    return f"{'https' if tls else 'http'}://{entre_corchetes(host)}:{puerto}"


def entre_corchetes(host: str) -> str:
    return f"[{host}]" if ":" in host and not host.startswith("[") else host


def alcanzable(url: str, anfitrion: str) -> str:
    """A node that listens on every address is reached by the name that this client came in by."""
    partes = urlsplit(url)
    if partes.hostname in TODAS and partes.port:
        return url_de(anfitrion or "127.0.0.1", partes.port, partes.scheme == "https")
    return url


def de_la_red() -> list[str]:
    """This machine's IPv4 addresses that others may reach, the likeliest first."""
    activas = {nombre for nombre, estado in psutil.net_if_stats().items() if estado.isup}
    halladas = [
        (nombre.startswith(("docker", "br-", "veth", "virbr", "vmnet", "utun")), direccion.address)
        for nombre, direcciones in psutil.net_if_addrs().items()
        for direccion in direcciones
        if nombre in activas
        and direccion.family == socket.AF_INET
        and not (ip := ipaddress.ip_address(direccion.address)).is_loopback
        and not ip.is_link_local
    ]
    return [direccion for _, direccion in sorted(halladas, key=lambda par: par[0])]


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
