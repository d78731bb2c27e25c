"""The console fed from a pipe, against real nodes."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from nucleo.comandos import COMANDOS
from pokebatalla.consola.pintores import SIN_FORMATO
from pokebatalla.lanzador.procesos import orden_propia
from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import ESPERA


@pytest.fixture
def usuario():
    return "p" + sufijo(3)


def correr(cluster, *lineas, codigo=0):
    fin = cluster.orden("consola", "--servidor", cluster.urls[0], entrada="\n".join(lineas))
    assert (fin.returncode, fin.stderr) == (codigo, ""), fin.stdout
    assert SIN_FORMATO not in fin.stdout
    assert fin.stdout.replace("\n", "").isprintable()
    assert max(map(len, fin.stdout.splitlines())) <= 80
    return fin.stdout


def test_cada_orden_de_un_jugador_se_dibuja_en_texto_llano(cluster, usuario):
    yo = cluster.jugador(0, usuario, "secreta-1")
    otro = cluster.jugador(1).preparar()
    uno, dos, tres, cuatro = cluster.dar(yo, "mewtwo", "mr_mime", "zapdos", "rattata")
    suyo = otro("inventario")["pokemon"][0]["id"]
    oferta = otro(f"intercambiar {usuario} #{suyo} #{cuatro}")["id_intercambio"]
    salida = correr(
        cluster,
        *("\ufeff# Un guion.\r", "\r", "ayuda\r", f"conectar {usuario} secreta-1", "intercambios"),
        *(f"aceptar {oferta}", f"intercambiar {otro.usuario} #{suyo} #{cuatro}", "intercambios"),
        *(f"rechazar {oferta + 1}", "tienda", "comprar_sobre basico", "abrir_sobre ultimo"),
        *("perfil", "inventario", f"ver #{dos}", "ver mew", "pokedex", "clasificacion", "nodos"),
        *(f"crear_equipo x #{uno},#{dos},#{suyo}", f"liberar #{suyo}", "listar_equipos"),
        *(f"editar_equipo x #{uno},#{dos},#{tres}", "usar_equipo x", "borrar_equipo x"),
        *(f"seleccionar_equipo #{uno},#{dos},#{tres}", "crear_sala", "listar_salas", "estado"),
        *("decir hola", "salir_sala", "jugadores", f"retar {otro.usuario}", "cancelar"),
        *("practicar facil", "batallas", "cambiar mr mime", "estado", "rendirse", "historial"),
        *("revancha", "pasar", "rendirse", "cambiar_clave secreta-1 secreta-2", "desconectar"),
        *("salir", "esto ya no se lee"),
    )
    assert "secreta" not in salida
    assert all(comando.uso in salida for comando in COMANDOS.values() if len(comando.uso) < 70)
    for patron in (
        r"id_sala=S-\d{4}",
        rf"#{dos} +Mr_Mime +10 +psíquico",
        r"151 +Mew ",
        rf"x \(incompleto\)\n.*falta #{suyo}",
        r"¡Intercambio hecho!",
        r"> cambiar mr mime\n(.*\n)+?╭─ Turno 2 (.*\n)+?> estado",
        r"Ganador: bot:facil por rendición de \w+",
    ):
        assert re.search(patron, salida), patron


def test_un_fallo_no_detiene_el_guion_pero_da_el_codigo_1(cluster, usuario):
    salida = correr(cluster, f"conetar {usuario} secreta", "tienda", codigo=1)
    assert "¿Quisiste decir conectar?" in salida
    assert "avanzado" in salida
    assert "secreta" not in salida


def test_un_numero_solo_ataca_en_el_duelo_o_en_la_batalla_y_el_consejo_sale_una_vez(cluster):
    usuario = cluster.jugador().preparar().usuario
    guion = "duelo iniciar", "1", "duelo rendirse", "practicar facil", "1", "rendirse"
    salida = correr(cluster, f"conectar {usuario} 1234", *guion)
    assert "Eliges " in salida
    assert not re.search(r"^→.*\n→", salida, re.MULTILINE)


def test_tras_una_accion_espera_el_resultado_del_turno(cluster):
    yo, rival = cluster.pareja()
    sala = rival("crear_sala tiempo_turno=300")["id_sala"]
    guion = f"conectar {yo.usuario} 1234", f"unirse_sala {sala}", "iniciar_batalla"
    with ThreadPoolExecutor() as hilos:
        consola = hilos.submit(correr, cluster, *guion, "decir va", "pasar", "pasar", "rendirse")
        rival.evento("mensaje")
        for _ in range(2):
            rival("pasar")
            rival.evento("turno")
        salida = consola.result()
    assert re.findall(r"Turno \d|> pasar|> rendirse|Derrota", salida) == [
        *("Turno 1", "> pasar", "Turno 2", "> pasar", "Turno 3", "> rendirse", "Derrota")
    ]


def test_un_espectador_ve_cada_turno_mientras_la_tuberia_sigue_abierta(cluster, usuario):
    jugador = cluster.jugador().preparar()
    id = jugador("practicar facil")["id_batalla"]
    with subprocess.Popen(
        orden_propia("consola"),
        env={**cluster.entorno, "PYTHONIOENCODING": "ascii"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="ascii",
    ) as consola:

        def leer_hasta(texto):
            assert any(texto in linea for linea in consola.stdout), texto

        print(f"conectar {usuario} 1234\nespectar {id}", file=consola.stdin, flush=True)
        leer_hasta("+- Turno 1 -")
        jugador("pasar")
        leer_hasta(f"{jugador.usuario} pasa el turno")
        jugador("rendirse")
        leer_hasta("Ganador: bot:facil por rendicion")
        consola.communicate(f"repeticion {id}\n", ESPERA)
    assert consola.returncode == 0


def test_un_guion_largo_no_choca_con_el_limite_de_ordenes(cluster):
    assert correr(cluster, *["ayuda pasar"] * 330).count("> ayuda pasar") == 330


def test_la_consola_no_carga_el_servidor(cluster):
    fin = subprocess.run(
        [sys.executable, "-X", "importtime", *orden_propia("consola")[1:]],
        env=cluster.entorno,
        input="tienda",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    cargados = set(re.findall(r"\| +(\w+)", fin.stderr))
    assert "websockets" in cargados
    assert not cargados & {"django", "channels", "redis", "pydantic", "twisted"}
