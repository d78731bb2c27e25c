"""Real nodes: the console, both nodes at once, a restart and a rebuild from the files."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import esperar_a
from tests.laberintos.apoyo import SOLUCION, TRAMPA, Jugador, celda, foto

EN_PALABRAS = (
    "ir 2, agarrar piedra, ir 0, ir 1, agarrar llave, ir 3, usar llave, ir 4, ir 7, "
    "agarrar madera, ir 4, usar piedra, agarrar pala, ir 3, ir 6, usar pala, ir 9, usar madera, "
    "ir 8, salir"
)


def http(url, metodo, ruta, cabeceras=None):
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=60)) as conexion:
        conexion.request(metodo, ruta, headers=cabeceras or {})
        respuesta = conexion.getresponse()
        return respuesta.status, respuesta.read()


def por_http(url, token):
    def pedir(metodo, ruta, cabeceras):
        cabeceras = {"Authorization": f"Bearer {token}", **cabeceras}
        estado, cuerpo = http(url, metodo, f"/api/{ruta}", cabeceras)
        return estado, json.loads(cuerpo)

    return Jugador(pedir)


def test_el_ejemplo_se_gana_en_la_consola_y_se_abandona_al_quedar_sin_salida(cluster):
    ordenes = ["listar", "jugar ejemplo", *EN_PALABRAS.split(", "), "jugar #1", "pista"]
    ordenes += [*TRAMPA[:2], "inventario", "usar llave", "tirar llave", *TRAMPA[1:]]
    ordenes += ["abandonar", "listar", "historial"]
    lineas = [f"conectar j{sufijo()} 1234", *(f"laberinto {o}" for o in ordenes)]
    consola = cluster.orden("consola", "--servidor", cluster.urls[1], entrada="\n".join(lineas))
    assert consola.returncode == 0, consola.stdout + consola.stderr
    resto = " ".join(consola.stdout.split())
    for esperado in (
        "La casona de la tía Eulalia",
        "Ejemplo · Habitación 0",
        "¡Escapaste en 20 pasos!",
        "+100 monedas",
        "Estás a 20 pasos",
        "Inventario: 1 de 15",
        "Nada: aquí no hay dónde usar llave mística",
        "Dejas llave mística",
        "Ya no hay forma de salir",
        "Abandonaste Ejemplo tras 7 pasos",
        "superado en 20 pasos",
        "Ejemplo abandonado 7 20",
        "Ejemplo superado 20 20",
    ):
        assert esperado in resto, consola.stdout
        resto = resto.partition(esperado)[2]


def test_las_ordenes_equivocadas_se_explican_y_no_cuestan_pasos(cluster):
    ana = cluster.jugador()
    assert ana.error("laberinto ir 1") == "sin_partida"
    assert "¿Quisiste decir Ejemplo?" in ana.pedir("laberinto jugar ejenplo")["mensaje"]
    ana("laberinto jugar casona")
    empezada = ana("laberinto jugar ejemplo", unica="una")
    assert "Elige: 1 o 2" in ana.pedir("laberinto ir 8")["mensaje"]
    assert ana.error("laberinto agarrar piedra") == "accion_desconocida"
    assert ana.error("laberinto tirar piedra") == "objeto_ausente"
    assert ana.error("laberinto salir") == "accion_lejana"
    assert ana("laberinto usar piedra")["resultado"] == "nada"
    assert ana("laberinto abandonar")["pasos"] == 0
    assert ana("laberinto jugar ejemplo", unica="una") == empezada
    # Neither the repeated start nor a second `abandonar` may touch a game, of either maze.
    assert ana.error("laberinto abandonar") == "sin_partida"
    assert [p["estado"] for p in ana("laberinto historial")["partidas"]] == [
        "abandonada",
        "en_curso",
    ]


def test_la_misma_jugada_en_los_dos_nodos_a_la_vez_actua_una_vez(cluster):
    consola = cluster.jugador()
    uno, otro = (por_http(url, consola.token) for url in cluster.urls)
    with ThreadPoolExecutor(2) as hilos:
        assert len({p["id_partida"] for p in hilos.map(Jugador.iniciar, (uno, otro))}) == 1
        for paso in SOLUCION:
            ruta = f"partidas/{{p}}/acciones/{uno.accion(paso)}"
            envios = [hilos.submit(jugador.pedir, "POST", ruta) for jugador in (uno, otro)]
            assert sorted(envio.result()[0] for envio in envios) == [200, 409]
            uno.partida = otro.get("partidas/{p}")
    assert (uno.partida["pasos"], consola("perfil")["monedas"]) == (20, 200)


@pytest.mark.largo
def test_la_partida_sobrevive_al_reinicio_y_el_progreso_a_rehacer_la_base(cluster_propio):
    cluster, carpeta = cluster_propio, cluster_propio.carpeta
    (carpeta / "imagenes").mkdir()
    (carpeta / "imagenes" / "foto.png").write_bytes(foto())
    archivo = json.loads((carpeta / "laberintos.dat").read_bytes())
    archivo["laberintos"].append(celda(imagen="foto.png"))
    (carpeta / "laberintos.dat").write_text(json.dumps(archivo), encoding="utf-8")
    ana = cluster.jugador(0, "ana")
    imagen = esperar_a(lambda: ana("laberinto listar")["laberintos"][3:])[0]["imagen"]
    pasos = ["jugar celda", "agarrar llave", "usar llave", "ir patio", "salir"]
    for paso in pasos[:3]:
        ana(f"laberinto {paso}")

    cluster.detener()
    cluster.arrancar()
    ana = cluster.jugador(1, "ana")
    assert [ana(f"laberinto {paso}")["premio"] for paso in pasos[3:]] == [0, 100]
    esperar_a(lambda: b"ganada" in (carpeta / "trainers.dat").read_bytes())

    cluster.detener()
    for ruta in carpeta.glob("pokebatalla.sqlite3*"):
        ruta.unlink()
    cluster.arrancar()
    ana = cluster.jugador(0, "ana")
    [ganada] = ana("laberinto historial")["partidas"]
    assert [ganada[c] for c in ("laberinto", "estado", "pasos")] == ["La celda", "ganada", 4]
    assert [ana(f"laberinto {paso}") for paso in pasos][-1]["premio"] == 0
    assert [http(url, "GET", imagen)[1][8:12] for url in cluster.urls] == [b"WEBP"] * 2
