"""Which of this machine's addresses a QR code carries."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from nucleo import direcciones
from nucleo.direcciones import Escucha
from tests.aulas.conftest import Docente

INTERFACES = {
    "lo": ("127.0.0.1", "up,loopback"),
    "tun0": ("10.8.0.6", "up,pointopoint"),
    "vboxnet0": ("192.168.56.1", "up"),
    "eth1": ("172.16.0.9", "up"),
    "wlan0": ("192.168.1.20", "up"),
}
RUTAS = {
    "linux": """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0 00000000 0500080A 0003 0 0 50 00000000 0 0 0
        vboxnet0 00000000 0500080A 0003 0 0 0 00000080 0 0 0
        eth1 00000000 010010AC 0003 0 0 1000 00000000 0 0 0
        wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0""",
    "macos": """Destination Gateway Flags Netif Expire
        0/1 10.8.0.5 UGScg tun0
        default 192.168.1.1 UGScg wlan0
        default 172.16.0.1 UGScIg eth1""",
    "windows": """Destino de red  Máscara de red  Puerta de enlace  Interfaz  Métrica
        0.0.0.0 0.0.0.0 172.16.0.1 172.16.0.9 281
        0.0.0.0 0.0.0.0 192.168.1.1 192.168.1.20 35
        0.0.0.0 0.0.0.0 172.16.0.1 Predeterminada""",
}


@pytest.fixture
def equipo(monkeypatch):
    """A laptop with a VPN, VirtualBox, a cable and Wi-Fi. A test may change them."""
    equipo = SimpleNamespace(interfaces=dict(INTERFACES), rutas=RUTAS["linux"])

    def de_cada_una(dato):
        return lambda: {nombre: dato(*suyo) for nombre, suyo in equipo.interfaces.items()}

    ips = de_cada_una(lambda ip, _: [SimpleNamespace(family=socket.AF_INET, address=ip)])
    estados = de_cada_una(lambda _, banderas: SimpleNamespace(isup=True, flags=banderas))
    monkeypatch.setattr(psutil, "net_if_addrs", ips)
    monkeypatch.setattr(psutil, "net_if_stats", estados)
    monkeypatch.setattr(direcciones, "_tabla_de_rutas", lambda: equipo.rutas)
    return equipo


@pytest.mark.parametrize("sistema", RUTAS)
def test_la_ruta_por_defecto_va_primero_y_un_tunel_al_final(equipo, sistema):
    equipo.rutas = RUTAS[sistema]
    assert list(direcciones.de_la_red().values()) == ["wlan0", "eth1", "vboxnet0", "tun0"]


def test_las_tarjetas_siguen_a_la_wifi_o_a_la_direccion_que_elige_el_docente(
    db, equipo, settings, tmp_path
):
    settings.DATOS, settings.ESCUCHA = tmp_path, Escucha("0.0.0.0", 8000, 8002)
    marta = Docente("marta", "2.º B")
    marta.defaults["HTTP_HOST"] = "localhost:8000"
    olga = marta.alumno("olga")

    def en_la_tarjeta():
        (tarjeta,) = marta.enviar("tarjetas", alumno=olga.pk).context["tarjetas"]
        return tarjeta["enlace"].partition("/jugar/")[0]

    assert en_la_tarjeta() == "http://192.168.1.20:8000"
    equipo.interfaces["wlan0"] = "10.0.0.7", "up"
    assert en_la_tarjeta() == "http://10.0.0.7:8000"

    assert "no tiene esa dirección" in marta.hacer("/aulas/red/elegir", direccion="otro.example")
    marta.hacer("/aulas/red/elegir", direccion="172.16.0.9")
    assert en_la_tarjeta() == "http://172.16.0.9:8000"
    assert "http://172.16.0.9:8000/red/" in marta.ver("/aulas/red/")

    del equipo.interfaces["eth1"]
    assert en_la_tarjeta() == "http://10.0.0.7:8000"
    assert "Elegiste 172.16.0.9" in marta.ver("/aulas/red/")
    equipo.interfaces.clear()
    assert "no está en ninguna red" in marta.ver("/aulas/red/")
