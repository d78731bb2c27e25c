"""No crowd of senders holds up play, or a sender who asks for little."""

import asyncio
import dataclasses
import itertools
import threading

import pytest

from nodos import conexion, consumidor
from nucleo import comandos
from nucleo.bd import cola
from nucleo.carril import Carril
from tests.apoyo.cluster import ESPERA, empezar


@pytest.fixture
def espiar(monkeypatch):
    """Calls `antes(jugador)` each time that a command's function is about to run."""

    def espiar(nombre, antes):
        comando = comandos.COMANDOS[nombre]

        def funcion(jugador, *argumentos, **opciones):
            antes(jugador)
            return comando.funcion(jugador, *argumentos, **opciones)

        espiado = dataclasses.replace(comando, funcion=funcion)
        monkeypatch.setitem(comandos.COMANDOS, nombre, espiado)

    return espiar


def test_con_todas_las_lecturas_atascadas_un_bot_contesta_y_la_batalla_se_liquida(
    simulado, espiar, monkeypatch
):
    monkeypatch.setattr("batallas.partida.reparto.menos_cargado", lambda _: (nodo.id, nodo.nombre))
    nodo, ana = simulado.ciclos[0].nodo, simulado.jugador(0).preparar()
    ana("practicar")
    ana.evento("inicio")
    libres, leidas, al_acabar = threading.Event(), [], []
    espiar("tienda", lambda _: leidas.append(libres.wait(ESPERA / 3)))
    enviar = ana.ws.enviar

    def al_recibir(texto):
        enviar(texto)
        if b'"evento":"turno"' in texto:
            ana.enviar("pasar", unica=f"u{len(ana.ws.pendientes)}")
        elif b'"evento":"fin"' in texto:
            al_acabar.append(len(leidas))
            libres.set()

    ana.ws.enviar = al_recibir
    for visitante in [simulado.visitante(0) for _ in range(40)]:
        visitante.enviar("tienda")
    ana.enviar("pasar", unica="primera")
    simulado.avanzar(0)

    assert al_acabar == [0]
    assert leidas == [True] * 40


def test_quien_pide_poco_pasa_delante_de_una_multitud_de_su_misma_direccion(simulado, espiar):
    ana, orden = simulado.jugador(0), []
    nodo, todos_esperan = simulado.ciclos[0].nodo, threading.Event()
    nodo.base._carril_de_lecturas = Carril(1, nodo.bucle.time)  # Two threads would race.

    async def soltar():
        for _ in range(1000):
            await asyncio.sleep(0)
        todos_esperan.set()

    espiar("tienda", lambda jugador: (todos_esperan.wait(ESPERA), orden.append(jugador.usuario)))
    for visitante in [simulado.visitante(0) for _ in range(100)]:
        visitante.enviar("tienda")
    ana.enviar("tienda")
    nodo.lanzar(soltar())
    simulado.avanzar(0)
    assert len(orden) == 101
    assert orden.index(ana.usuario) == 1


def test_una_eleccion_se_guarda_antes_que_las_escrituras_que_ya_esperaban(
    simulado, espiar, monkeypatch
):
    ana, luis = simulado.jugador(0).preparar(), simulado.jugador(0).preparar()
    empezar(ana, luis)
    compradores, compras, al_jugar = [simulado.jugador(0) for _ in range(20)], [], []
    monkeypatch.setattr(cola, "perf_counter", lambda: len(compras) * 0.015)  # What each takes.
    enviar = ana.ws.enviar
    ana.ws.enviar = lambda texto: (al_jugar.append(len(compras)), enviar(texto))

    def al_comprar(jugador):
        if not compras:
            ana.enviar("pasar")
        compras.append(jugador)

    espiar("abrir_sobre", al_comprar)
    for comprador in compradores:
        comprador.enviar("abrir_sobre")
    simulado.avanzar(0)
    assert len(compras) <= 2  # Then they rest.
    simulado.avanzar(1)
    assert len(compras) == 20
    assert al_jugar[0] <= 4  # Two commits of two.


def test_un_socket_cede_el_paso_entre_sus_peticiones_y_una_multitud_no_llena_una_pasada(
    simulado, espiar
):
    pasada, atendidas = 0, []

    async def contar():
        nonlocal pasada
        for pasada in range(1000):  # noqa: B007
            await asyncio.sleep(0)

    espiar("variantes", lambda jugador: atendidas.append((pasada, jugador)))
    visitantes = [simulado.visitante(0) for _ in range(40)]
    for visitante in [visitantes[0]] * 60 + visitantes:
        visitante.enviar("variantes")
    simulado.ciclos[0].nodo.lanzar(contar())
    simulado.avanzar(0)
    assert len(set(atendidas)) == 100
    assert max(len(list(g)) for _, g in itertools.groupby(p for p, _ in atendidas)) <= 16


def test_a_quien_no_lee_no_se_le_responde_y_al_caer_su_cola_cae_con_el(simulado, espiar):
    visitante, atendidas = simulado.visitante(0), []
    espiar("tienda", atendidas.append)
    visitante.ws.lee.clear()
    for _ in range(200):
        visitante.enviar("tienda")
    simulado.avanzar(5)
    assert not atendidas
    visitante.ws.close()
    simulado.avanzar(5)
    assert len(atendidas) <= 1


def test_las_respuestas_grandes_frenan_las_lecturas_de_su_socket_pero_no_sus_jugadas(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    inicio, antes = simulado.ahora, ana.ws.enviados
    while ana.ws.enviados - antes < consumidor.RAFAGA_DE_BYTES + consumidor.BYTES_POR_SEGUNDO:
        ana("ayuda")
    assert simulado.ahora - inicio == pytest.approx(1, abs=0.05)
    frenada = simulado.ahora
    ana("pasar")
    assert simulado.ahora == frenada


@pytest.mark.parametrize("orden", ["ayuda", "seguir 1"])
def test_los_sockets_nuevos_no_se_saltan_el_caudal_del_nodo(simulado, monkeypatch, orden):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    monkeypatch.setattr(conexion, "_MENSAJE_GRANDE", 200)
    visitantes = [simulado.visitante(0) for _ in range(10)]
    for visitante in visitantes:
        visitante.enviar(orden)
    simulado.avanzar(0)
    assert sum(bool(visitante.ws.enviados) for visitante in visitantes) == 1
    assert ana("pasar")
    simulado.avanzar(1)
    assert all(visitante.ws.enviados for visitante in visitantes)


def test_muchos_sockets_juntos_no_sacan_de_un_nodo_mas_que_su_caudal(simulado, monkeypatch):
    monkeypatch.setattr(conexion, "_MENSAJE_GRANDE", 1000)
    monkeypatch.setattr(conexion, "BYTES_POR_SEGUNDO_DEL_NODO", 500_000)
    visitantes, discreto = [simulado.visitante(0) for _ in range(10)], simulado.visitante(0)
    for visitante in visitantes * 50:
        visitante.enviar("ayuda")
    simulado.avanzar(0)
    antes = sum(visitante.ws.enviados for visitante in visitantes)
    simulado.avanzar(4)
    enviados = [visitante.ws.enviados for visitante in visitantes]
    assert sum(enviados) - antes == pytest.approx(4 * 500_000, rel=0.05)
    assert max(enviados) < 1.25 * min(enviados)
    ahora = simulado.ahora
    assert discreto("nodos") and discreto("nodos")
    assert simulado.ahora == ahora
