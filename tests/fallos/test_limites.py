"""docs/limits.md, on real nodes. A second client is another loopback address, or a proxy's word."""

import json
import struct
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import ESPERA
from tests.fallos.banco import Banco, pedir_http

pytestmark = pytest.mark.lento(2)

KB = 1024
AULA, CASA = "192.0.2.1", "192.0.2.2"  # Only ever written in a header.


@pytest.fixture(scope="module")
def tras_proxy():
    ajustes = {"PROXY": "1", "HTTPS": "1", "CUENTAS_POR_HORA": "3"}
    with Banco(entorno={f"POKEBATALLA_{nombre}": v for nombre, v in ajustes.items()}) as banco:
        yield banco
        banco.auditar()


def desde(direccion):
    return {"X-Forwarded-For": direccion, "X-Forwarded-Proto": "https"}


def por_api(banco, nodo, usuario, clave, cabeceras=None):
    credenciales = {"usuario": usuario, "clave": clave}
    return pedir_http(banco.urls[nodo], "POST", "/api/sesion", credenciales, cabeceras=cabeceras)


def codigo_de_cierre(visitante):
    with pytest.raises(ConnectionClosed) as cierre:
        visitante.ws.recv(ESPERA)
    return cierre.value.rcvd and cierre.value.rcvd.code


@pytest.mark.parametrize("compresion", [None, "deflate"])
def test_un_mensaje_de_16_kb_pasa_y_uno_mayor_cierra_con_1009(banco_sqlite, compresion):
    visitante = banco_sqlite.visitante(compression=compresion)
    mensaje = json.dumps({"id": 1, "orden": "tienda"})
    visitante.ws.send(mensaje.ljust(16 * KB))
    assert visitante.respuesta(1)["ok"]

    visitante.ws.send(mensaje.ljust(16 * KB + 1))

    assert codigo_de_cierre(visitante) == 1009


@pytest.mark.parametrize("tramas", [[2**30], [10 * KB, 10 * KB]], ids=["una", "en_trozos"])
def test_un_mensaje_grande_se_rechaza_por_su_cabecera_sin_esperar_al_resto(banco_sqlite, tramas):
    visitante = banco_sqlite.visitante()
    for numero, largo in enumerate(tramas):
        tipo = 0x01 if numero == 0 else 0x00  # Text, then its continuation. Neither is final.
        tamano = (
            struct.pack("!BH", 0xFE, largo) if largo < 2**16 else struct.pack("!BQ", 0xFF, largo)
        )
        cuerpo = b" " * largo if numero < len(tramas) - 1 else b""
        visitante.ws.socket.sendall(bytes([tipo]) + tamano + bytes(4) + cuerpo)

    assert codigo_de_cierre(visitante) == 1009


def test_una_rafaga_de_200_ordenes_pasa_y_despues_100_por_segundo(banco_sqlite):
    visitante, vecino = banco_sqlite.visitante(), banco_sqlite.visitante()
    inicio = time.monotonic()

    ids = [visitante.enviar("perfil") for _ in range(3000)]
    errores = [visitante.respuesta(id)["error"] for id in ids]

    assert set(errores[:200]) == {"sin_sesion"}
    assert set(errores) == {"sin_sesion", "demasiadas_ordenes"}
    assert errores.count("sin_sesion") <= 200 + 100 * (time.monotonic() - inicio)
    assert vecino("tienda")
    time.sleep(0.5)
    ids = [visitante.enviar("perfil") for _ in range(49)]
    assert {visitante.respuesta(id)["error"] for id in ids} == {"sin_sesion"}


def test_tras_un_proxy_solo_se_redirige_a_quien_no_llego_por_https(tras_proxy):
    url = tras_proxy.urls[0]
    assert pedir_http(url, "GET", "/", cabeceras=desde(AULA))[0] == 200
    assert pedir_http(url, "GET", "/")[0] == 301


def test_diez_claves_malas_frenan_ese_nombre_desde_esa_direccion_y_nada_mas(tras_proxy):
    banco = tras_proxy
    ana, luis = banco.jugador(), banco.jugador()
    consolas = [banco.visitante(nodo, additional_headers=desde(AULA)) for nodo in (0, 1)]
    for intento in range(5):
        assert consolas[intento % 2].error(f"conectar {ana.usuario} mala") == "clave_incorrecta"
        assert por_api(banco, intento % 2, ana.usuario.upper(), "mala", desde(AULA))[0] == 401

    rechazo = consolas[0].pedir(f"conectar {ana.usuario} 1234")

    assert rechazo["error"] == "demasiados_intentos"
    assert "5 min" in rechazo["mensaje"]
    assert por_api(banco, 1, ana.usuario, "1234", desde(AULA))[0] == 429
    assert ana("perfil")
    assert consolas[1](f"conectar {luis.usuario} 1234")
    assert por_api(banco, 1, ana.usuario, "1234", desde(CASA))[0] == 200
    banco.sql("UPDATE entrenadores_intento SET caduca = datetime(caduca, '-5 minutes')")
    assert consolas[0](f"conectar {ana.usuario} 1234")


def test_probar_muchas_claves_a_la_vez_no_da_mas_de_diez_respuestas(banco):
    """Nor does naming another address, where no proxy is trusted."""
    ana = banco.jugador()
    trampa = banco.armar("nodo2", "antes_de_verificar", "esperar")

    with ThreadPoolExecutor(21) as hilos:
        acertada = hilos.submit(por_api, banco, 1, ana.usuario, "1234")
        trampa.esperar()
        try:
            malas = hilos.map(
                lambda n: por_api(banco, 0, ana.usuario, "mala", desde(f"192.0.2.{n}")), range(20)
            )
            assert Counter(estado for estado, _ in malas) == {401: 10, 429: 10}
        finally:
            trampa.soltar()

    assert acertada.result()[0] == 429


def test_las_cuentas_nuevas_se_limitan_por_direccion_salvo_desde_el_propio_equipo(tras_proxy):
    banco, aula = tras_proxy, "192.0.2.7"
    nombres = [f"n{sufijo()}" for _ in range(8)]

    with ThreadPoolExecutor(6) as hilos:
        altas = list(
            hilos.map(lambda n: por_api(banco, n % 2, nombres[n], "1234", desde(aula)), range(6))
        )

    assert Counter(estado for estado, _ in altas) == {200: 3, 429: 3}
    consola = banco.visitante(additional_headers=desde(aula))
    assert consola.error(f"conectar {nombres[6]} 1234") == "demasiadas_cuentas"
    existente = next(cuerpo["usuario"] for estado, cuerpo in altas if estado == 200)
    assert not consola(f"conectar {existente} 1234")["nueva"]
    assert por_api(banco, 0, nombres[7], "1234", desde(CASA))[1]["nueva"]
    assert all(banco.jugador().usuario for _ in range(4))
