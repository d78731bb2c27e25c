"""On PostgreSQL, writes run side by side. They must neither corrupt nor hold up each other."""

import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.apoyo.cluster import empezar, esperar_a, jugar_hasta_el_fin, jugar_turno
from tests.fallos.duelo import DEBILES, FUERTES, a_un_golpe_del_fin, con_equipo

DEL_SERVIDOR = {"base_no_disponible", "error_interno", "batalla_no_responde"}


@pytest.fixture
def banco(banco_postgres):
    return banco_postgres


def dar_monedas(banco, jugador, monedas):
    banco.sql(
        "WITH e AS (UPDATE entrenadores_entrenador SET monedas = monedas + ?"
        " WHERE username = ? RETURNING id)"
        " UPDATE entrenadores_apunte SET cantidad = cantidad + ?"
        " WHERE id = (SELECT min(a.id) FROM entrenadores_apunte a, e WHERE entrenador_id = e.id)",
        *(monedas, jugador.usuario, monedas),
    )


def resultados_en_el_diario(banco):
    lineas = (banco.carpeta / "battles.log").read_text().split("\n")[:-1]
    return sorted(json.loads(linea)["id"] for linea in lineas)


def exigir_el_diario_completo(banco):
    todos = [id for (id,) in banco.sql("SELECT batalla_id FROM batallas_resultado ORDER BY 1")]
    esperar_a(lambda: resultados_en_el_diario(banco) == todos)


def test_compras_intercambios_y_liquidaciones_chocan_sin_bloquearse_ni_descuadrar(banco):
    jugadores = [banco.jugador(numero % 2).preparar() for numero in range(4)]
    canjeables = [id for j in jugadores for id in banco.dar(j, *DEBILES)]
    for jugador in jugadores:
        dar_monedas(banco, jugador, 3000)
        jugador("novedades")  # So each write also leaves news, which two heartbeats are taking.
    hechas, a_la_vez = Counter(), threading.Barrier(len(jugadores), timeout=60)

    def jugar(numero):
        yo, azar = jugadores[numero], random.Random(numero)
        otros = [j for j in jugadores if j is not yo]

        def pedir(orden):
            respuesta = yo.pedir(orden, unica=f"{azar.random()}")
            assert respuesta.get("error") not in DEL_SERVIDOR, (orden, respuesta)
            hechas[numero, orden.split()[0]] += respuesta["ok"]
            return respuesta.get("datos")

        def uno_de(jugador):
            suyos = banco.sql(
                "SELECT p.id FROM entrenadores_pokemon p JOIN entrenadores_entrenador e"
                " ON e.id = p.entrenador_id WHERE e.username = ? AND p.id = ANY(?) ORDER BY 1",
                *(jugador.usuario, canjeables),
            )
            return f"#{azar.choice(suyos)[0]}"

        for vuelta in range(12):
            otro, rival = azar.choice(otros), jugadores[numero ^ (1 + vuelta % 3)]
            oferta = f"intercambiar {otro.usuario} {uno_de(yo)} {uno_de(otro)}"
            a_la_vez.wait()
            for orden in azar.sample([oferta, f"retar {rival.usuario}", "comprar_sobre basico"], 3):
                pedir(orden)
            recibidas = pedir("intercambios")["recibidos"]
            ordenes = [f"aceptar {o['id_intercambio']}" for o in recibidas]
            ordenes += ["rendirse", "comprar_sobre basico"]
            a_la_vez.wait()
            for orden in azar.sample(ordenes, len(ordenes)):
                pedir(orden)

    with ThreadPoolExecutor(len(jugadores)) as hilos:
        list(hilos.map(jugar, range(len(jugadores))))

    perfiles = [jugador("perfil") for jugador in jugadores]
    nombres = [jugador.usuario for jugador in jugadores]
    batallas = banco.valor("SELECT count(*) FROM batallas_batalla WHERE jugador1 = ANY(?)", nombres)
    assert batallas == 24  # Two who challenge each other at once always meet, once.
    assert sum(hechas[n, "aceptar"] for n in range(4)) >= 5
    assert sum(p["victorias"] for p in perfiles) == sum(p["derrotas"] for p in perfiles)
    assert sum(p["elo"] for p in perfiles) == 4000
    for numero, perfil in enumerate(perfiles):
        assert len(perfil["sobres_pendientes"]) == hechas[numero, "comprar_sobre"] == 24
    reparto = banco.sql(
        "SELECT count(*) FROM entrenadores_pokemon WHERE id = ANY(?) GROUP BY entrenador_id",
        canjeables,
    )
    assert reparto == [(3,)] * 4
    assert all(jugador.evento("novedad") for jugador in jugadores)
    exigir_el_diario_completo(banco)  # And the fixture checks that every ledger adds up.


@contextmanager
def fila_bloqueada(banco, jugador):
    with psycopg.connect(banco.entorno["DATABASE_URL"]) as base:
        consulta = "SELECT 1 FROM entrenadores_entrenador WHERE username = %s FOR UPDATE"
        base.execute(consulta, [jugador.usuario])
        yield


def test_la_fila_bloqueada_de_un_entrenador_no_detiene_a_nadie_mas(banco):
    eva = banco.jugador(0)
    ana, luis = banco.pareja()
    con_equipo(banco, ana, FUERTES, nivel=50)

    with fila_bloqueada(banco, eva):
        compra = eva.enviar("comprar_sobre basico")
        esperar_a(lambda: banco.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
        empezar(ana, luis)
        assert jugar_hasta_el_fin(ana, luis)[0]["ganador"] == ana.usuario
        ana("comprar_sobre basico")
        banco.jugador(0)("comprar_sobre basico")
        assert banco.valor(
            "SELECT monedas = 100 FROM entrenadores_entrenador WHERE username = ?", eva.usuario
        )

    assert eva.respuesta(compra)["datos"]["monedas"] == 0


def test_el_diario_no_se_salta_una_batalla_que_se_confirma_despues_que_la_siguiente(banco):
    lentos, rapidos = banco.pareja(), banco.pareja()
    lenta = a_un_golpe_del_fin(banco, *lentos)
    a_un_golpe_del_fin(banco, *rapidos)
    trampa = banco.armar(lenta["nodo"], "liquidado_sin_confirmar", "esperar")
    for jugador in lentos:
        jugador.enviar(f"ataque {jugador.vista['opciones'][0]['nombre']}")
    trampa.esperar()

    assert jugar_turno(*rapidos)[0]["evento"] == "fin"
    esperar_a(
        lambda: banco.sql(
            "SELECT 1 FROM pg_stat_activity WHERE query LIKE '%FROM pg_locks%ShareLock%'"
            " AND pid <> pg_backend_pid()"
        )
    )
    trampa.soltar()

    lentos[0].evento("fin")
    exigir_el_diario_completo(banco)


def esperan(banco):
    """Whether a write is waiting for a lock that it named, or for the whole database."""
    return banco.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")


def test_quien_vuelve_mientras_se_adopta_su_batalla_ve_el_turno_siguiente(banco):
    ana, luis = banco.pareja()
    assert empezar(ana, luis)["nodo"] == "nodo1"
    huerfana = "SELECT 1 FROM batallas_encurso WHERE nodo_id IS NULL"
    trampa, de_vuelta = banco.armar("nodo2", "entrada_sin_confirmar", "esperar"), banco.visitante(1)

    with psycopg.connect(banco.entorno["DATABASE_URL"]) as base:  # No heartbeat, so no adoption.
        base.execute("SELECT 1 FROM batallas_nodo WHERE nombre = 'nodo2' FOR SHARE")
        banco.proceso("nodo1").kill()
        esperar_a(lambda: banco.sql(huerfana))
        entrada = de_vuelta.enviar(f"reanudar {ana.token}")
        trampa.esperar()
    esperar_a(lambda: not banco.sql(huerfana) or esperan(banco))
    if not banco.sql(huerfana):
        luis.evento("estado")
    trampa.soltar()

    assert de_vuelta.respuesta(entrada)["ok"]
    for jugador in (de_vuelta, luis):
        jugador("pasar")
    assert de_vuelta.evento("turno")["turno"] == 2


def test_dos_que_cargan_su_equipo_a_la_vez_acaban_viendose_listos(banco):
    ana, luis = banco.jugador(0), banco.jugador(1)
    for jugador in (ana, luis):
        banco.dar(jugador, *DEBILES)
    luis(f"unirse_sala {ana('crear_sala')['id_sala']}")
    ana.evento("sala")
    trampa = banco.armar("nodo1", "equipo_sin_confirmar", "esperar")
    de_ana = ana.enviar(f"seleccionar_equipo {','.join(DEBILES)}")
    trampa.esperar()

    de_luis = luis.enviar(f"seleccionar_equipo {','.join(DEBILES)}")
    cargado = "SELECT 1 FROM entrenadores_entrenador WHERE username = ? AND cargado <> '[]'"
    esperar_a(lambda: banco.sql(cargado, luis.usuario) or esperan(banco))
    trampa.soltar()

    assert ana.respuesta(de_ana)["ok"] and luis.respuesta(de_luis)["ok"]
    assert [jugador["listo"] for jugador in ana.evento("sala")["jugadores"]] == [True, True]
