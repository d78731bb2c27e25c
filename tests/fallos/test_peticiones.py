"""Large bodies and crowds of HTTP requests, on real nodes."""

import json
import re
import secrets
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest

from tests.apoyo.cluster import ESPERA, empezar, esperar_a, jugar_turno
from tests.fallos.banco import pedir_http

MB = 2**20
FORMULARIO = {"Content-Type": "application/x-www-form-urlencoded"}
CSRF = "a" * 32


@contextmanager
def conectar(banco):
    with closing(HTTPConnection(banco.urls[0].removeprefix("http://"), timeout=ESPERA)) as conexion:
        yield conexion


def enviar(banco, ruta, cuerpo, cabeceras):
    with conectar(banco) as conexion:
        conexion.request("POST", ruta, cuerpo, cabeceras)
        respuesta = conexion.getresponse()
        return respuesta.status, respuesta.read().decode()


def sesion(banco, *, superusuario):
    """The headers of a staff member's browser."""
    usuario = banco.jugador().usuario
    banco.sql(
        "UPDATE entrenadores_entrenador SET is_staff = TRUE, is_superuser = ? WHERE username = ?",
        *(superusuario, usuario),
    )
    banco.sql(
        "INSERT INTO entrenadores_entrenador_user_permissions (entrenador_id, permission_id)"
        " SELECT e.id, p.id FROM entrenadores_entrenador e, auth_permission p"
        " WHERE e.username = ? AND p.codename = 'change_laberinto'",
        usuario,
    )
    cabeceras = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
    with conectar(banco) as conexion:
        credenciales = urlencode({"username": usuario, "password": "1234"})
        conexion.request("POST", "/admin/login/", credenciales, FORMULARIO | cabeceras)
        galleta = re.search(r"sessionid=\w+", conexion.getresponse().getheader("Set-Cookie"))[0]
    return cabeceras | {"Cookie": f"csrftoken={CSRF}; {galleta}"}


def subir(banco, ruta, contenido, cabeceras):
    parte = b'--x\r\nContent-Disposition: form-data; name="archivo"; filename="a.json"\r\n\r\n'
    tipo = {"Content-Type": "multipart/form-data; boundary=x"}
    return enviar(banco, ruta, parte + contenido + b"\r\n--x--\r\n", tipo | cabeceras)


@pytest.mark.parametrize(
    "ruta,estado,error",
    [
        ("/", 413, "peticion_enorme"),
        ("/no-existe", 413, "peticion_enorme"),
        ("/api/sesion?x=1", 413, "peticion_enorme"),
        ("/admin/login/", 403, "sin_permiso"),
        ("/admin/importar/", 403, "sin_permiso"),
        ("/laberintos/editor/api/importar", 403, "sin_permiso"),
    ],
)
def test_un_formulario_de_20_mb_sin_cuenta_se_rechaza_sin_leerlo(banco_sqlite, ruta, estado, error):
    with conectar(banco_sqlite) as conexion:
        conexion.timeout = 10
        conexion.request("POST", ruta, None, FORMULARIO | {"Content-Length": str(20 * MB)})
        respuesta = conexion.getresponse()
        assert (respuesta.status, json.load(respuesta)["error"]) == (estado, error)


@pytest.mark.parametrize("cuerpo", [b"a=1&" * 5 * MB, b"a" * (MB // 4 + 1)], ids=["mucho", "justo"])
def test_quien_lo_envia_entero_lee_el_rechazo_aunque_no_anuncie_su_largo(banco_sqlite, cuerpo):
    for enviado in (cuerpo, iter([cuerpo])):
        estado, pagina = enviar(banco_sqlite, "/", enviado, FORMULARIO | {"Accept": "text/html"})
        assert estado == 413 and "<p>Aquí no se admiten más de 256 KB" in pagina


def test_un_archivo_grande_llega_entero_solo_a_su_ruta_y_de_quien_puede_subirlo(banco):
    profe, auxiliar = (sesion(banco, superusuario=es) for es in (True, False))
    tienda = json.loads((banco.carpeta / "tienda.dat").read_bytes())
    tienda["sobres"][0]["precio"] = 4321

    for relleno in (MB // 4, 5 * MB):
        archivo = b" " * relleno + json.dumps(tienda).encode()
        estado, pagina = subir(banco, "/admin/importar/", archivo, profe)
        assert estado == 200 and "4321" in pagina

    assert subir(banco, "/admin/importar/", archivo, auxiliar)[0] == 403
    assert subir(banco, "/admin/password_change/", archivo, profe)[0] == 413
    assert subir(banco, "/api/sesion", archivo, profe)[0] == 413
    estado, cuerpo = subir(banco, "/laberintos/editor/api/imagenes", archivo, auxiliar)
    assert json.loads(cuerpo)["error"] == "imagen_invalida"


def test_un_archivo_grande_se_lee_en_otro_proceso_y_su_rechazo_llega_igual(banco_sqlite):
    banco, profe = banco_sqlite, sesion(banco_sqlite, superusuario=True)
    archivo, nodo = b"[" + b" " * 3 * MB, banco.proceso("nodo1")

    with ThreadPoolExecutor() as hilos:
        leida = hilos.submit(subir, banco, "/laberintos/editor/api/importar", archivo, profe)
        esperar_a(nodo.children)
        assert "se acaba antes de tiempo" in json.loads(leida.result()[1])["mensaje"]

        cortada = hilos.submit(subir, banco, "/admin/importar/", archivo, profe)
        esperar_a(nodo.children)[0].kill()
        assert "quizá por falta de memoria" in cortada.result()[1]


def test_un_docente_sube_su_lista_sin_ser_administrador_y_quien_no_lo_es_no(banco_sqlite):
    banco, docente = banco_sqlite, sesion(banco_sqlite, superusuario=False)
    cuenta = banco.valor("SELECT max(id) FROM entrenadores_entrenador")
    banco.sql("UPDATE entrenadores_entrenador SET is_staff = FALSE WHERE id = ?", cuenta)
    lista = b"a" * (MB // 2)
    assert "sin_permiso" in subir(banco, "/aulas/999999/matricular/", lista, docente)[1]

    banco.sql("INSERT INTO aulas_docente (entrenador_id) VALUES (?)", cuenta)

    assert subir(banco, "/aulas/999999/matricular/", lista, docente)[0] == 404  # The view's answer.
    assert subir(banco, "/laberintos/editor/api/importar", lista, docente)[0] == 403


def test_120_paginas_a_la_vez_esperan_su_turno_y_no_quitan_conexiones_al_juego(banco_postgres):
    banco = banco_postgres
    ana, luis = banco.pareja()
    empezar(ana, luis)
    bloqueadas = "SELECT count(*) FROM pg_locks WHERE NOT granted AND locktype = 'relation'"
    sin_cuenta = {"Cookie": f"sessionid={secrets.token_hex(16)}"}

    with ThreadPoolExecutor(120) as hilos, psycopg.connect(banco.entorno["DATABASE_URL"]) as base:
        base.execute("LOCK django_session")  # It makes them slow, so that they all overlap.
        cargas = [
            hilos.submit(
                pedir_http, banco.urls[n % 2], "GET", "/admin/login/", cabeceras=sin_cuenta
            )
            for n in range(120)
        ]
        esperar_a(lambda: base.execute(bloqueadas).fetchone()[0] >= 4)
        for turno in (2, 3):
            assert jugar_turno(ana, luis)[0]["turno"] == turno
        assert banco.jugador()("perfil")
        assert base.execute(bloqueadas).fetchone()[0] == 4

    assert Counter(carga.result()[0] for carga in cargas) == {200: 120}


def test_quienes_esperan_a_que_se_compruebe_su_clave_no_ocupan_el_sitio_de_nadie(banco_sqlite):
    banco = banco_sqlite
    credenciales = {"usuario": banco.jugador().usuario, "clave": "1234"}
    trampa = banco.armar("nodo1", "antes_de_verificar", "esperar")

    with ThreadPoolExecutor(8) as hilos:
        entradas = [
            hilos.submit(pedir_http, banco.urls[0], "POST", "/api/sesion", credenciales)
            for _ in range(8)
        ]
        trampa.esperar()
        try:
            assert pedir_http(banco.urls[0], "POST", "/api/duelos")[0] == 401
        finally:
            trampa.soltar()

    assert [entrada.result()[0] for entrada in entradas] == [200] * 8


def test_una_escritura_encadenada_tras_una_lectura_no_se_queda_con_su_hilo(banco_sqlite):
    banco, destino = banco_sqlite, urlsplit(banco_sqlite.urls[0])
    cuerpo = json.dumps({"usuario": banco.jugador().usuario, "clave": "1234"})
    cabecera = f"HTTP/1.1\r\nHost: {destino.netloc}\r\n"
    las_dos = (
        f"GET /clasificacion/ {cabecera}\r\n"
        f"POST /api/sesion {cabecera}Connection: close\r\nContent-Length: {len(cuerpo)}\r\n\r\n"
    )
    trampa = banco.armar("nodo1", "antes_de_verificar", "esperar")
    with socket.create_connection((destino.hostname, destino.port), ESPERA) as enchufe:
        enchufe.sendall((las_dos + cuerpo).encode())
        trampa.esperar()
        try:
            assert pedir_http(banco.urls[0], "GET", "/clasificacion/")[0] == 200
        finally:
            trampa.soltar()
        with enchufe.makefile("rb") as respuestas:
            assert respuestas.read().count(b"HTTP/1.1 200") == 2
