"""Who gets in, on a server that was started with nothing configured."""

import secrets
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from tests.apoyo.cluster import empezar, esperar_a
from tests.fallos.banco import pedir_http

RAIZ = Path(__file__).parents[2]
PRIVADOS = ["secreto.key", "trainers.dat", "pokebatalla.sqlite3", "redis.conf"]


@pytest.fixture
def banco(banco_sqlite):
    return banco_sqlite


def sesion_web(banco, usuario, clave="1234"):
    credenciales = {"usuario": usuario, "clave": clave}
    return pedir_http(banco.urls[1], "POST", "/api/sesion", credenciales)[1]["token"]


def con_token(banco, token, ruta="/api/sesion"):
    return pedir_http(banco.urls[1], "GET", ruta, cabeceras={"Authorization": f"Bearer {token}"})[0]


def test_debug_esta_apagado_y_un_host_ajeno_no_se_atiende(banco):
    estado, pagina = pedir_http(banco.urls[0], "GET", "/no-existe/")
    assert estado == 404
    assert "DEBUG" not in pagina and "URLconf" not in pagina
    assert pedir_http(banco.urls[0], "GET", "/", cabeceras={"Host": "otro.example"})[0] == 400
    assert "'otro.example' to POKEBATALLA_HOSTS" in banco.registro


def test_los_secretos_son_de_su_dueno_y_git_no_los_sigue(banco, banco_postgres):
    ana = banco.jugador()
    esperar_a(lambda: ana.usuario in (banco.carpeta / "trainers.dat").read_text())

    for nombre in [*PRIVADOS, "pokebatalla.sqlite3-wal"]:
        assert stat.S_IMODE((banco.carpeta / nombre).stat().st_mode) == 0o600, nombre
    rutas = [f"data/{nombre}" for nombre in PRIVADOS]
    ignorados = subprocess.check_output(["git", "check-ignore", *rutas], cwd=RAIZ, text=True)
    assert ignorados.split() == rutas
    uno, otro = ((b.carpeta / "secreto.key").read_text() for b in (banco, banco_postgres))
    assert uno != otro and len(uno) >= 50


def test_todo_escucha_solo_en_loopback_y_redis_pide_una_clave_que_no_se_ve(banco):
    acceso = banco.acceso_a_redis
    procesos = psutil.Process(banco.lanzador.pid).children()

    escuchas = [c for p in procesos for c in p.net_connections() if c.status == psutil.CONN_LISTEN]

    assert [escucha.laddr.ip for escucha in escuchas] == ["127.0.0.1"] * 3
    assert not any(acceso["password"] in " ".join(proceso.cmdline()) for proceso in procesos)
    with (
        redis.Redis(**{**acceso, "password": None}) as sin_clave,
        pytest.raises(redis.AuthenticationError),
    ):
        sin_clave.ping()


def test_no_hay_administrador_de_serie_y_conectar_ni_da_ni_roba_ese_permiso(banco):
    del_personal = "SELECT username FROM entrenadores_entrenador WHERE is_staff OR is_superuser"
    intruso = banco.jugador(0, "admin", "admin")
    assert banco.sql(del_personal) == []
    for ruta in ("/admin/", "/admin/entrenadores/entrenador/"):
        assert con_token(banco, intruso.token, ruta) == 302
    jefa = banco.jugador()
    banco.sql("UPDATE entrenadores_entrenador SET is_staff = 1 WHERE username = ?", jefa.usuario)

    for nombre in (jefa.usuario, jefa.usuario.upper(), jefa.usuario.replace("j", "ĵ")):
        assert intruso.error(f"conectar {nombre} otra") in ("clave_incorrecta", "usuario_invalido")

    assert banco.sql(del_personal) == [(jefa.usuario,)]
    assert jefa("perfil")["usuario"] == jefa.usuario


def test_un_token_muere_en_todos_los_nodos_al_desconectar_y_al_cambiar_la_clave(banco):
    ana = banco.jugador(0)
    del_navegador = sesion_web(banco, ana.usuario)
    ana("desconectar")
    assert [con_token(banco, token) for token in (ana.token, del_navegador)] == [401, 200]
    assert banco.visitante(1).error(f"reanudar {ana.token}") == "token_invalido"
    ana.entrar(f"conectar {ana.usuario} 1234")

    nuevo = ana("cambiar_clave 1234 otra")["token"]

    assert [con_token(banco, t) for t in (ana.token, del_navegador, nuevo)] == [401, 401, 200]


def test_en_postgresql_una_sesion_anulada_no_elige_y_las_de_su_lote_si(banco_postgres):
    banco = banco_postgres
    parejas = [(banco.jugador(0).preparar(), banco.jugador(0).preparar()) for _ in range(4)]
    ids = [empezar(*pareja)["id_batalla"] for pareja in parejas]
    *validos, anulado = (uno for uno, _ in parejas)
    de_otra = "(SELECT password FROM entrenadores_entrenador WHERE username = ?)"
    banco.sql(
        f"UPDATE entrenadores_entrenador SET password = {de_otra} WHERE username = ?",
        *(validos[0].usuario, anulado.usuario),
    )

    enviadas = [jugador.enviar("pasar") for jugador in validos]
    with suppress(ConnectionClosed):  # The periodic check may have closed it first.
        assert anulado.error("pasar") == "sesion_anulada"

    assert all(j.respuesta(id)["ok"] for j, id in zip(validos, enviadas, strict=True))
    jugadas = dict(banco.sql("SELECT batalla_id, jugadas FROM batallas_encurso"))
    assert [jugadas[id] for id in ids] == ["p.", "p.", "p.", ""]
    for _, otro in parejas:
        otro("rendirse")


def test_ni_claves_ni_tokens_llegan_a_un_archivo_aunque_la_orden_falle(banco):
    clave, nueva = (f"clave{secrets.token_hex(8)}" for _ in range(2))
    ana = banco.jugador(0, clave=clave)
    tokens = [ana.token, ana(f"cambiar_clave {clave} {nueva}", unica="k")["token"]]
    tokens.append(sesion_web(banco, ana.usuario, nueva))
    respuestas = [
        ana.pedir(orden, unica=secrets.token_hex(4))
        for orden in (f"conectr ana {clave}", f"conectar ana {clave} más", f"cambiar_clave {clave}")
    ]
    banco.trazas_previstas = True
    for nodo in ("nodo1", "nodo2"):
        banco.armar(nodo, "registro_sin_confirmar", "fallar")
    assert ana.error(f"conectar {ana.usuario} {nueva}") == "error_interno"
    credenciales = {"usuario": ana.usuario, "clave": nueva}
    assert pedir_http(banco.urls[1], "POST", "/api/sesion", credenciales)[0] == 500
    esperar_a(lambda: ana.usuario in (banco.carpeta / "trainers.dat").read_text())

    assert clave not in str(respuestas)
    for archivo in filter(Path.is_file, list(banco.carpeta.glob("[!.]*"))):
        contenido = archivo.read_bytes()
        assert not [s for s in (clave, nueva, *tokens) if s.encode() in contenido], archivo.name


def test_un_nombre_no_lleva_escapes_ni_marcas_a_otro_jugador(banco):
    ana, luis = banco.jugador(0).preparar(), banco.jugador(1)
    especies = ",".join(f"#{p['id']}" for p in ana("inventario")["pokemon"][:3])
    visitante = banco.visitante()
    for nombre in ("a\x1b[2Jb", "a\x9b2Jb", "[red]a", "<i>a", "a&amp;", "a\u202eb", "a\x07b"):
        assert visitante.error(f'conectar "{nombre}" 1234') == "usuario_invalido"
        credenciales = {"usuario": nombre, "clave": "1234"}
        estado, cuerpo = pedir_http(banco.urls[0], "POST", "/api/sesion", credenciales)
        assert (estado, cuerpo["error"]) == (400, "usuario_invalido")
        assert cuerpo["mensaje"].isprintable()
        equipo = ana.pedir(f'crear_equipo "{nombre}" {especies}')
        assert not equipo["ok"] or equipo["datos"]["equipo"]["nombre"].isidentifier()
    luis(f"unirse_sala {ana('crear_sala')['id_sala']}")

    ana("decir hola\x1b[2J\x9b\u202e\r\nadiós")

    assert luis.evento("mensaje")["texto"].isprintable()


def test_un_nombre_que_postgresql_no_puede_buscar_se_rechaza_como_cualquier_otro(banco_postgres):
    assert banco_postgres.visitante().error("registrarse a\0b clave") == "usuario_invalido"
