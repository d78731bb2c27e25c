"""permessage-deflate, on a real node."""

import gzip
import json
import socket
import sys
import zlib
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import ESPERA, contar_bytes

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="Nodes do not compress there")


def test_un_turno_de_espejo_y_la_batalla_entera_viajan_comprimidos(banco_sqlite):
    ana, luis = banco_sqlite.jugador(0), banco_sqlite.visitante(1, compression=None)
    luis.entrar(f"conectar l{sufijo()} 1234")
    luis(f"unirse_sala {ana('crear_sala variante=espejo')['id_sala']} variante=espejo")
    batalla = ana("iniciar_batalla")["id_batalla"]
    ana("elegir 1,2,3"), luis("elegir 4,5,6")
    ana.evento("turno"), luis.evento("turno")
    de_ana, de_luis = contar_bytes(ana), contar_bytes(luis)
    for _ in range(30):
        ana("pasar"), luis("pasar")
        assert ana.evento("turno")["prestados"] == luis.evento("turno")["prestados"]
    assert sum(de_ana) / 30 < 2500 < 10_000 < sum(de_luis) / 30

    visitante = banco_sqlite.visitante()
    del_visitante = contar_bytes(visitante)
    visitante(f"seguir {batalla}")
    cronica = visitante.evento("cronica")
    assert len(cronica["turnos"]) == 32
    assert sum(del_visitante) < len(json.dumps(cronica)) / 15
    for ruta in ("", "cronica.json"):
        url = f"{banco_sqlite.urls[0]}/batallas/{batalla}/{ruta}"
        with urlopen(Request(url, headers={"Accept-Encoding": "gzip"})) as respuesta:
            cuerpo = respuesta.read()
        assert len(cuerpo) < len(gzip.decompress(cuerpo)) / 15
    ana("rendirse")


def test_quien_envia_de_golpe_lo_que_inflado_son_megas_no_pierde_nada(banco_sqlite):
    visitante, compresor = banco_sqlite.visitante(), zlib.compressobj(wbits=-15)
    mensaje = json.dumps({"id": 1, "orden": "variantes"}).ljust(16_000).encode()
    carga = (compresor.compress(mensaje) + compresor.flush(zlib.Z_SYNC_FLUSH))[:-4]
    comprimida = trama(carga, clase=0xC1)
    visitante.ws.socket.sendall(comprimida)
    assert visitante.respuesta(1)["ok"]

    visitante.ws.socket.sendall(comprimida * 150)
    leido = visitante.ws.ping()

    assert visitante.respuesta(1)["ok"]
    assert all(visitante.respuesta(1)["ok"] for _ in range(149))
    assert leido.wait(ESPERA)


@contextmanager
def saludar(banco, pegado=b""):
    """A bare socket that has asked for the WebSocket."""
    destino = urlsplit(banco.urls[0])
    saludo = (
        f"GET /ws/ HTTP/1.1\r\nHost: {destino.netloc}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nContent-Length: {len(pegado)}\r\n\r\n"
    )
    with socket.create_connection((destino.hostname, destino.port), ESPERA) as enchufe:
        enchufe.sendall(saludo.encode() + pegado)
        yield enchufe


def trama(carga, clase=0x81):
    return bytes((clase, 0x80 | len(carga))) + bytes(4) + carga


def test_una_lectura_grande_se_analiza_a_trozos_y_entre_ellos_se_atiende(banco_sqlite):
    """Parsed whole, its last ping would be answered before its first request."""
    with saludar(banco_sqlite) as enchufe:
        assert b" 101 " in enchufe.recv(65536)
        enchufe.sendall(trama(b"x" * 120) * 150 + trama(b"el final", clase=0x89))
        leido = b""
        while b"el final" not in leido:
            trozo = enchufe.recv(65536)
            assert trozo
            leido += trozo
    assert b"mensaje_invalido" in leido.partition(b"el final")[0]


def test_lo_que_llega_pegado_al_saludo_no_se_infla_de_golpe(banco_sqlite):
    tramas = trama(json.dumps({"id": 1, "orden": "variantes"}).encode()) * 100
    with saludar(banco_sqlite, tramas) as enchufe, suppress(ConnectionResetError):
        while leido := enchufe.recv(65536):
            assert b'"ok"' not in leido
