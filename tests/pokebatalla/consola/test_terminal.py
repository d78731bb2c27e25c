"""The console as a person uses it: in a real terminal, against real nodes."""

import asyncio
import os
import re
import signal
import threading
from concurrent.futures import Future
from itertools import count

import pytest

from pokebatalla.consola.pintores import SIN_FORMATO
from pokebatalla.lanzador import local
from pokebatalla.lanzador.procesos import entorno_propio
from tests.apoyo.azar import sufijo
from tests.apoyo.nodo_de_guion import NodoDeGuion, certificado_propio

LISTA = r" >\Z"
FIN = "Fin de la batalla"


def nombre_nuevo():
    return "t" + sufijo(3)


def entrar(ventana, usuario):
    ventana.esperar(r"^→ .*conectar <usuario> <clave>\npokebatalla >\Z")
    ventana.teclear(f"conectar {usuario} 1234", hasta="Sesión iniciada")
    return ventana


def atacar_hasta_el_fin(*ventanas, turno=1):
    while True:
        for ventana in ventanas:
            if ventana.esperar(rf"{FIN}|turno {turno} [█░]+ +\d+ s >\Z")[0] == FIN:
                return
            # The last board's move with the highest expected damage.
            movimientos = re.findall(r"│ (\d) \w+ +\w+ +daño (\d+)", ventana.texto())[-4:]
            ventana.teclear(max(movimientos, key=lambda par: int(par[1]))[0])
        turno += 1


def test_dos_novatos_siguen_los_consejos_hasta_la_recompensa_aunque_caiga_un_nodo(
    cluster_propio, abrir_consola
):
    ana = entrar(abrir_consola(cluster_propio.entorno), "ana")
    luis = entrar(abrir_consola(cluster_propio.entorno), "luis")
    nodo_de_ana, nodo_de_luis = (v.esperar(r"gratis · en (\w+)")[1] for v in (ana, luis))
    assert nodo_de_ana != nodo_de_luis
    for ventana in (ana, luis):
        ventana.seguir_el_consejo("abrir_sobre ultimo")
    ana.seguir_el_consejo("crear_sala")
    ana.seguir_el_consejo(r"seleccionar_equipo \S+")
    luis.teclear(ana.esperar(r"Dile a tu rival que escriba (unirse_sala S-1001)")[1])
    luis.seguir_el_consejo(r"seleccionar_equipo \S+")
    ana.seguir_el_consejo("iniciar_batalla S-1001")
    nodo = ana.esperar(r"id_batalla=1 nodo=(\w+)")[1]
    luis.esperar(r"turno 1 .* >\Z")
    ana.teclear("1", hasta="Esperando a luis")

    pid = next(uno.pid for uno in cluster_propio.ficha.nodos if uno.nombre == nodo)
    os.kill(pid, signal.SIGKILL)
    for ventana in (ana, luis):
        ventana.esperar("reconectado|la batalla sigue")
    luis.teclear("1")
    atacar_hasta_el_fin(ana, luis, turno=2)

    monedas = []
    for ventana in (ana, luis):
        ventana.esperar(r"^Repetición: http://127.0.0.1:\d+/batallas/1/$")
        texto = ventana.texto()
        batalla = texto[texto.index("¡Empieza la batalla") :]
        assert len(re.findall("^[•✗]", batalla, re.MULTILINE)) == 1, batalla
        assert batalla.count("╭─ Turno 1 ") == 1
        assert SIN_FORMATO not in texto
        monedas.append(ventana.esperar(r"\+(\d+) monedas \(tienes")[1])
    assert sorted(monedas) == ["100", "30"]


def jugar_lo_que_toque(ventana, turno):
    """With nothing but the screen. False once the battle has ended."""
    visto = ventana.esperar(rf"{FIN}|^→ (.*)\n.* turno {turno} [█░]+ +\d+ s >\Z")
    if relevo := re.search(r"cambiar \d", visto[1] or ""):
        ventana.teclear(relevo[0])
    elif "ataque 1" in visto[0]:
        tablero = ventana.texto().rpartition("╭─ Turno")[2]
        danos = re.findall(r"│ (\d) .* daño (\d+)", tablero) or [("1", "0")]
        ventana.teclear(max(danos, key=lambda par: int(par[1]))[0])
    return visto[0] != FIN


@pytest.mark.largo
def test_dos_novatos_terminan_un_espejo_aunque_caiga_un_nodo_mientras_eligen(
    cluster_propio, abrir_consola
):
    ana, luis = (abrir_consola(cluster_propio.entorno) for _ in range(2))
    entrar(ana, "ana").teclear("crear_sala variante=espejo tiempo_turno=300")
    entrar(luis, "luis").teclear(ana.esperar(r"que escriba (unirse_sala S-1001)")[1])
    ana.seguir_el_consejo("iniciar_batalla S-1001")
    nodo = ana.esperar(r"id_batalla=1 nodo=(\w+)")[1]
    luis.esperar(r"turno 1 .* >\Z")
    ana.seguir_el_consejo("elegir 1,2,3")
    elegido = ana.esperar(r"Eliges a ([^,]+),")[1]

    pid = next(uno.pid for uno in cluster_propio.ficha.nodos if uno.nombre == nodo)
    os.kill(pid, signal.SIGKILL)
    for ventana in (ana, luis):
        ventana.esperar("reconectado|la batalla sigue")
    luis.teclear("6 5 4")
    luis.esperar(f"{re.escape(elegido)} de ana sale al campo")
    for turno in count(2):
        for ventana in (ana, luis):  # Both, before either answers: one alone may close the turn.
            ventana.esperar(rf"{FIN}|turno {turno} [█░]+ +\d+ s >\Z")
        esperan = [v for v in (ana, luis) if "eligiendo" not in v.texto().splitlines()[-2]]
        if not all(jugar_lo_que_toque(ventana, turno) for ventana in esperan):
            break

    cambios = []
    for ventana in (ana, luis):
        cambios.append(ventana.esperar(r"Elo ([+-]16) \(\d+ en espejo\)")[1])
        assert not re.search(f"^✗|{re.escape(SIN_FORMATO)}|acabó el tiempo", ventana.texto(), re.M)
    assert sorted(cambios) == ["+16", "-16"]


@pytest.mark.largo
def test_un_novato_solo_llega_a_su_repeticion_y_la_consola_repone_el_servidor(
    abrir_consola, tmp_path, request
):
    request.addfinalizer(lambda: local.detener(tmp_path))
    ventana = abrir_consola(entorno_propio(tmp_path))
    entrar(ventana, "ana")
    ventana.seguir_el_consejo("abrir_sobre ultimo")
    ventana.seguir_el_consejo("practicar")
    ventana.esperar(r"turno 1 .* >\Z")
    local.detener(tmp_path)
    ventana.esperar("Sin conexión con el servidor. Reintentando")
    ventana.esperar("reconectado")
    atacar_hasta_el_fin(ventana)
    ventana.esperar(r"^Repetición: http://127.0.0.1:\d+/batallas/1/$")
    ventana.seguir_el_consejo("repeticion 1")
    ventana.esperar("Enter adelanta")
    ventana.teclear("", hasta="^En el navegador: ")
    ventana.pulsar("C-d")
    ventana.esperar("¡Hasta pronto!\nsalida=0")


def test_lo_que_llega_mientras_escribes_no_rompe_la_linea_y_el_reloj_corre(cluster, abrir_consola):
    rival, yo = cluster.pareja()
    sala = rival("crear_sala tiempo_turno=300")["id_sala"]
    ventana = entrar(abrir_consola(cluster.entorno), yo.usuario)
    ventana.teclear(f"unirse_sala {sala}", hasta="Te has unido")
    ventana.escribir("decir ho")
    ventana.esperar(r"> decir ho\Z")
    rival("iniciar_batalla")
    rival("decir [red]hola[/red] :smile:")
    ventana.esperar(re.escape(f"{rival.usuario} dice: [red]hola[/red] :smile:"))
    segundos = ventana.esperar(r"turno 1 [█░]+ (\d+) s > decir ho\Z")[1]
    ventana.esperar(rf"turno 1 [█░]+ (?!{segundos})\d+ s > decir ho\Z")
    assert ventana.texto().count("decir ho") == 1
    ventana.teclear("la")
    assert rival.evento("mensaje")["texto"] == "hola"

    movimiento = ventana.esperar(r"│ 1 (\w+) ")[1]
    ventana.escribir(f"ataque {movimiento[:-1]}")
    ventana.pulsar("Tab")
    ventana.esperar(rf"> ataque {movimiento}\b")
    assert "\x1b[38;5;" in ventana.texto("-e")
    rival("rendirse")
    ventana.esperar("¡Victoria!")


def test_el_teclado_sin_color_y_con_mil_pokemon(cluster, abrir_consola):
    yo = cluster.jugador(clave="muy-secreta")
    cluster.dar(yo, "pikachu", "pidgey")
    for _ in range(9):
        cluster.sql(
            "INSERT INTO entrenadores_pokemon (entrenador_id, especie_id, nivel, experiencia)"
            " SELECT p.entrenador_id, p.especie_id, 10, 0 FROM entrenadores_pokemon p"
            " JOIN entrenadores_entrenador e ON e.id = p.entrenador_id WHERE e.username = ?",
            yo.usuario,
        )
    ventana = abrir_consola(cluster.entorno, "--servidor", cluster.urls[1], NO_COLOR="1")
    ventana.esperar(LISTA)
    ventana.teclear(f"conetar {yo.usuario} muy-secreta", hasta="¿Quisiste decir conectar")
    ventana.escribir(f"conectar {yo.usuario} muy-")
    ventana.pulsar("C-z")
    ventana.teclear("secreta", hasta="Hola de nuevo|no es la clave")
    assert "no es la clave" not in ventana.texto()
    ventana.pulsar("Up")
    ventana.esperar(rf"monedas > conectar {yo.usuario}\Z")
    ventana.pulsar("C-c")
    ventana.esperar(LISTA)
    assert "secreta" not in ventana.texto()
    assert "secreta" not in (cluster.carpeta / "consola" / "historial").read_text()

    ventana.teclear("inventario pika", hasta="Página 1 de 26")
    ventana.teclear("mas", hasta="Página 2 de 26")
    assert (ventana.texto().count("Pikachu"), ventana.texto().count("Pidgey")) == (40, 0)
    cluster.dar(yo, "mew")
    ventana.teclear("liberar pidgey", hasta="Liberaste a .*Pidgey")
    for respuesta, efecto in (("no", "queda como estaba"), ("perfil", "Mew"), ("sí", "Liberaste")):
        ventana.teclear("liberar mew", hasta="única copia")
        ventana.teclear(respuesta, hasta=efecto)
    ventana.escribir("crear_equipo x pikachu,pid")
    ventana.pulsar("Tab")
    ventana.esperar(r"> crear_equipo x pikachu,pidgey\Z")
    assert not re.search(r"\x1b\[[\d;]*\b(3[0-8]|9[0-7])\b", ventana.texto("-e"))

    ventana.pulsar("C-c", "C-c")
    ventana.esperar("pulsa Ctrl-C otra vez")
    ventana.pulsar("C-c", "C-c")
    ventana.esperar("salida=0")


def test_un_desplazado_no_pelea_por_la_sesion_pero_puede_volver(cluster, abrir_consola):
    usuario = nombre_nuevo()
    ventana = entrar(abrir_consola(cluster.entorno), usuario)
    otro = cluster.jugador(1, usuario)
    ventana.esperar(r"otra consola(.|\n)*pokebatalla >\Z")
    ventana.teclear("perfil", hasta="^✗ ")
    assert otro("perfil")["usuario"] == usuario
    ventana.teclear(f"conectar {usuario} 1234", hasta="Hola de nuevo")
    assert otro.evento("desplazado")


@pytest.fixture
def nodo_seguro(tmp_path):
    """A TLS node in a thread of its own, and its fingerprint."""
    tls, huella = certificado_propio(tmp_path / "servidor")
    abierto, parar = Future(), threading.Event()

    async def servir():
        abierto.set_result(nodo := await NodoDeGuion(tls).abrir())
        await asyncio.to_thread(parar.wait)
        await nodo.morir()

    hilo = threading.Thread(target=lambda: asyncio.run(servir()))
    hilo.start()
    yield abierto.result(30), huella
    parar.set()
    hilo.join()


def test_un_certificado_desconocido_se_pregunta_una_vez(nodo_seguro, abrir_consola, tmp_path):
    nodo, huella = nodo_seguro
    entorno = entorno_propio(tmp_path / "datos")
    for respuesta, final in (("", "salida=1"), ("Sí", LISTA)):
        assert not nodo.recibidas
        ventana = abrir_consola(entorno, "--servidor", nodo.url)
        ventana.esperar(r"\[s/N\]\Z")
        assert huella in ventana.texto("-J")
        ventana.teclear(respuesta, hasta=final)
    otra = abrir_consola(entorno, "--servidor", nodo.url)
    otra.esperar(LISTA)
    assert "huella" not in otra.texto()
