"""A browser against a real console on the other node, while the browser's node dies or freezes."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.apoyo.cluster import Cluster, esperar_a, exigir_registro_limpio
from tests.apoyo.jugar import MOVIL, EnNavegador
from tests.apoyo.navegador import EN_EL_AULA

pytestmark = pytest.mark.lento(15)


@pytest.fixture(scope="module")
def _cluster_del_modulo():
    with Cluster(entorno={"POKEBATALLA_HOSTS": EN_EL_AULA}) as cluster:
        yield cluster
        exigir_registro_limpio(cluster)


@pytest.fixture
def cluster(_cluster_del_modulo):
    _cluster_del_modulo.esperar()
    yield _cluster_del_modulo
    _cluster_del_modulo.cerrar_jugadores()


def tumbar_el_primer_nodo(cluster, senal):
    (nodo,) = (nodo for nodo in cluster.ficha.nodos if nodo.url == cluster.urls[0])
    os.kill(nodo.pid, senal)


def perdonar_al_nodo_caido(pagina):
    """And Chromium's remark that plain http gets no use of one of Django's headers."""
    esperado = re.compile("WebSocket|net::ERR_|Cross-Origin-Opener-Policy")
    pagina.errores[:] = [error for error in pagina.errores if not esperado.search(error)]


def jugada_de_la_consola(turno):
    """What its player types, seeing what a spectator sees. None if only the rival decides."""
    propio = turno["lados"][0]
    if turno["fase"] == "equipo":
        return "elegir 1,2,3"
    if turno["fase"] == "relevo":
        caidos = {pokemon["id"] for pokemon in propio["equipo"] if not pokemon["salud_actual"]}
        return None if propio["activo"]["salud_actual"] else f"cambiar #{min({1, 2, 3} - caidos)}"
    movimientos = propio["activo"].get("movimientos", [{"nombre": "1", "poder": 0}])
    return f"ataque {max(movimientos, key=lambda movimiento: movimiento['poder'])['nombre']}"


@pytest.mark.parametrize("variante", ["clasica", pytest.param("espejo", marks=pytest.mark.largo)])
def test_contra_una_consola_por_http_de_aula_con_un_nodo_muerto_y_una_recarga(
    cluster, abrir_pagina, abrir_consola, variante
):
    consola = abrir_consola(cluster.entorno, "--servidor", cluster.urls[1])
    pagina = abrir_pagina(MOVIL, reduced_motion="reduce")
    ana = EnNavegador(pagina, cluster.urls[0].replace("127.0.0.1", EN_EL_AULA)).entrar()
    assert pagina.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]
    ana.tocar("Abrir el sobre")
    ana.tocar("Ahora no")
    consola.esperar(r">\Z")
    consola.teclear(f"conectar luis.{variante} 1234", hasta=f"luis.{variante}.*>")
    consola.teclear("abrir_sobre", hasta=r"#\d+")
    consola.teclear(f"retar {ana.usuario} variante={variante}")
    ana.tocar("Aceptar")
    ana.esperar_turno(1)
    testigo = cluster.visitante(1)
    batalla = testigo("batallas")["batallas"][-1]["id_batalla"]

    def responde_la_consola():
        ultimo = testigo(f"repeticion {batalla}")["turnos"][-1]
        if ultimo["lados"][0]["usuario"] == ana.usuario:
            ultimo["lados"].reverse()
        if jugada := jugada_de_la_consola(ultimo):
            consola.teclear(jugada)
        siguiente = f".combate-propio:not([data-turno='{ultimo['turno']}']), .final"
        expect(pagina.locator(siguiente)).to_be_visible()

    if variante == "espejo":
        ana.elegir_tres(6, 5, 4)
        responde_la_consola()
    ana.jugar_turno()
    elegido = pagina.locator(".movimiento[aria-pressed]")
    linea = elegido.get_attribute("data-linea")
    tramas = []
    pagina.on("websocket", lambda nuevo: nuevo.on("framereceived", lambda t: tramas.append(t)))
    tumbar_el_primer_nodo(cluster, signal.SIGKILL)
    esperar_a(lambda: pagina.title() and any('"evento":"estado"' in trama for trama in tramas))
    expect(elegido).to_have_attribute("data-linea", linea)
    cluster.esperar()
    pagina.reload()
    expect(elegido).to_have_attribute("data-linea", linea)
    responde_la_consola()
    while not pagina.locator(".final").count():
        if "¡Te toca!" in pagina.title():
            ana.jugar_turno(con_teclas=True)
        responde_la_consola()

    ganador = testigo(f"repeticion {batalla}")["fin"]["ganador"]
    expect(pagina.locator(".final h1")).to_have_text(
        "¡Victoria!" if ganador == ana.usuario else "Derrota"
    )
    consola.esperar("(?i)revancha")
    assert len(cluster.pagos({"id_batalla": batalla})) == 2
    perdonar_al_nodo_caido(pagina)


def test_con_su_nodo_congelado_la_jugada_llega_por_el_otro_que_ofrece_su_direccion(
    cluster, abrir_pagina
):
    luis = cluster.jugador(1)
    sala = luis("crear_sala variante=espejo tiempo_turno=300")["id_sala"]
    pagina = abrir_pagina(MOVIL, reduced_motion="reduce")
    ana = EnNavegador(pagina, cluster.urls[0]).entrar(ruta=f"unirse/{sala}")
    ana.tocar("¡Empezar!")
    luis.evento("inicio")
    luis("elegir 1,2,3")
    ana.esperar_turno(1)
    for puesto in "456":
        pagina.keyboard.press(puesto)
    # The launcher would have the node back before the page is looked at.
    pagina.route(f"{cluster.urls[0]}/salud", lambda ruta: ruta.abort())
    tumbar_el_primer_nodo(cluster, signal.SIGSTOP)
    pagina.keyboard.press("Enter")
    assert luis.evento("turno")["rival"]["activo"]["id"] == 4
    ana.esperar_turno(2)
    ana.ve("Sigues en otro nodo")
    ana.tocar(cluster.urls[1].removeprefix("http://"))
    pagina.wait_for_url(f"{cluster.urls[1]}/jugar/**")
    ana.esperar_turno(2)
    perdonar_al_nodo_caido(pagina)
