"""Sessions and bad input on a real node's socket."""

import json
import urllib.request
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from nucleo.comandos import COMANDOS
from tests.apoyo.azar import sufijo
from tests.apoyo.puntos import puntuar_en


def nombre_nuevo():
    return "n" + sufijo()


@pytest.mark.parametrize(
    ("mensaje", "id"),
    [
        ("", None),
        ("hola", None),
        ("[1]", None),
        ("[" * 5000, None),
        (b"\x00\xff", None),
        ('{"orden": "ayuda"}', None),
        ('{"id": {}, "orden": "ayuda"}', None),
        ('{"id": 1, "orden": "\\ud800"}', None),
        ('{"id": 4}', 4),
        ('{"id": "a", "orden": 7}', "a"),
        ('{"id": 5, "orden": "pasar", "turno": "1"}', 5),
        ('{"id": 6, "orden": "pasar", "unica": []}', 6),
    ],
    ids=lambda valor: repr(valor)[:40],
)
def test_un_mensaje_malformado_recibe_su_error_y_el_socket_sigue(cluster, mensaje, id):
    visitante = cluster.visitante()
    visitante.ws.send(mensaje)
    assert visitante.respuesta(id)["error"] == "mensaje_invalido"
    assert visitante("tienda")["sobres"]


def test_cada_orden_responde_a_cualquier_argumento_sin_fallar_por_dentro(simulado):
    ana = simulado.jugador().preparar()
    raros = ["", "x", "-1", "9" * 30, "#0", '""', "\x00", "٣ ½ ²", "a b c d", "pagina=", "=", ",,,"]
    cambian_de_sesion = {"conectar", "desconectar", "salir", "reanudar", "cambiar_clave"}
    for comando in COMANDOS.values():
        if comando.nombre in cambian_de_sesion:
            continue
        for raro in raros:
            repetido = " ".join([raro] * max(1, comando.obligatorios))
            respuesta = ana.pedir(f"{comando.nombre} {repetido}")
            assert respuesta.get("error") != "error_interno", (comando.nombre, raro)
            assert "\x00" not in respuesta.get("mensaje", "")


def test_sin_sesion_solo_valen_las_ordenes_publicas(cluster):
    visitante = cluster.visitante()
    assert visitante.error("perfil") == visitante.error("ataque 1") == "sin_sesion"
    assert visitante.error("conectar ana") == "argumentos_invalidos"
    assert "¿Quisiste decir perfil?" in visitante.pedir("perfl")["mensaje"]
    assert visitante.error("") == visitante.error("zzzz") == "orden_desconocida"
    (ayuda,) = visitante("ayuda crear equipo")["ordenes"]
    assert ayuda["uso"] == "crear_equipo <nombre> <p1,p2,p3>"
    assert len(visitante("ayuda")["ordenes"]) == len(COMANDOS)


def test_el_nombre_no_distingue_tildes_ni_mayusculas_y_la_clave_si(cluster):
    visitante, nombre = cluster.visitante(), nombre_nuevo()
    primera = visitante(f'conectar José{nombre} "Mi clave"')
    assert (primera["usuario"], primera["nueva"]) == (f"jose{nombre}", True)
    assert visitante.error(f'conectar jose{nombre} "mi clave"') == "clave_incorrecta"
    assert visitante("perfil")["usuario"] == f"jose{nombre}"
    assert not visitante(f'conectar JOSE{nombre} "Mi clave"')["nueva"]
    assert visitante.eventos == []
    for malo in ("a", "a" * 25, "<b>x</b>", "ana\x1b[31m", '"ana maria"', "bot:facil"):
        assert visitante.error(f"conectar {malo} 1234") == "usuario_invalido"
    for mala in ('""', "x" * 129):
        assert visitante.error(f"conectar {nombre_nuevo()} {mala}") == "clave_invalida"


def test_el_token_muere_al_desconectar_y_al_cambiar_la_clave(cluster):
    ana = cluster.jugador()
    ana("desconectar")
    assert ana.error("perfil") == "sin_sesion"
    assert ana.error(f"reanudar {ana.token}") == "token_invalido"
    ana.entrar(f"conectar {ana.usuario} 1234")
    assert ana.error("cambiar_clave mala nueva") == "clave_incorrecta"

    nuevo = ana("cambiar_clave 1234 nueva", unica="k")

    assert ana("cambiar_clave 1234 nueva", unica="k") == nuevo
    otro = cluster.visitante(1)
    assert otro.error(f"reanudar {ana.token}") == "token_invalido"
    assert otro.error(f"conectar {ana.usuario} 1234") == "clave_incorrecta"
    assert otro(f"reanudar {nuevo['token']}")["usuario"] == ana.usuario


def test_una_clave_cambiada_por_fuera_cierra_la_sesion(simulado):
    ana = simulado.jugador()
    simulado.sql(
        "UPDATE entrenadores_entrenador SET password = '!' WHERE username = ?", ana.usuario
    )
    assert ana.evento("desplazado")["motivo"] == "acceso_anulado"
    assert simulado.visitante().error(f"reanudar {ana.token}") == "token_invalido"


def test_entrar_con_otra_cuenta_cierra_la_anterior(cluster):
    jugador = cluster.jugador()
    anterior, token = jugador.usuario, jugador.token
    jugador.entrar(f"conectar {nombre_nuevo()} 1234")
    assert anterior not in [j["usuario"] for j in jugador("jugadores")["jugadores"]]
    assert cluster.visitante().error(f"reanudar {token}") == "token_invalido"


def test_la_sesion_de_la_api_no_desplaza_a_la_consola(cluster):
    ana = cluster.jugador()
    cuerpo = json.dumps({"usuario": ana.usuario, "clave": "1234"}).encode()
    abrir = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with abrir(f"{cluster.urls[1]}/api/sesion", cuerpo) as respuesta:
        assert json.load(respuesta)["token"] != ana.token
    assert ana("perfil")["usuario"] == ana.usuario
    assert cluster.reanudar(ana).usuario == ana.usuario


def test_salir_responde_y_cierra(cluster):
    ana = cluster.jugador()
    assert ana("salir") == {}
    with pytest.raises(ConnectionClosed):
        ana.ws.recv(20)


def test_un_origen_ajeno_no_entra(cluster):
    assert cluster.visitante(origin=cluster.urls[0])("ayuda")
    for ajeno in ("https://otro.example", "null", "http://localhost.otro.example"):
        with pytest.raises(InvalidStatus, match="403"):
            cluster.visitante(origin=ajeno)


def test_un_saludo_de_socket_mal_hecho_se_rechaza_sin_traza(cluster):
    with pytest.raises(InvalidStatus, match="400"):
        cluster.visitante(additional_headers={"Sec-WebSocket-Version": "7"})
    assert cluster.visitante()("ayuda")
    assert "Traceback" not in cluster.registro


def test_la_clasificacion_ordena_por_elo_victorias_y_nombre_y_trae_la_fila_propia(cluster):
    jugadores = sorted((cluster.jugador() for _ in range(3)), key=lambda j: j.usuario)
    for jugador, victorias in zip(jugadores, (1, 1, 2), strict=True):
        puntuar_en(cluster, jugador.usuario, -500, victorias)
    for _ in range(20):
        cluster.jugador().cerrar()

    tablas = [jugador("clasificacion") for jugador in jugadores]

    total = tablas[0]["total"]
    assert [tabla["propia"]["puesto"] for tabla in tablas] == [total - 1, total, total - 2]
    assert [fila["puesto"] for fila in tablas[1]["clasificacion"]] == [*range(1, 21), total]


def test_una_orden_se_entiende_sea_cual_sea_su_largo_y_llegue_como_llegue(cluster):
    visitante = cluster.visitante()

    def peticion(id):
        return json.dumps({"id": id, "orden": "x"}, ensure_ascii=False)

    for id in ("a" * largo for largo in (1, *range(100, 106), 1000)):
        visitante.ws.send(peticion(id))
        assert visitante.respuesta(id)["error"] == "orden_desconocida"
    visitante.ws.send(peticion("ñ"))
    assert visitante.respuesta("ñ")["error"] == "orden_desconocida"
    visitante.ws.send(iter(peticion("a trozos")))
    assert visitante.respuesta("a trozos")["error"] == "orden_desconocida"
    assert [visitante.respuesta(id)["ok"] for id in [visitante.enviar("ayuda") for _ in "abc"]] == [
        True
    ] * 3


def test_un_cuerpo_enorme_se_rechaza_antes_de_recibirlo(cluster):
    with closing(HTTPConnection(cluster.urls[0].removeprefix("http://"), timeout=30)) as conexion:
        conexion.request("POST", "/api/sesion", headers={"Content-Length": str(300 * 2**20)})
        respuesta = conexion.getresponse()
        assert (respuesta.status, json.load(respuesta)["error"]) == (413, "peticion_enorme")
