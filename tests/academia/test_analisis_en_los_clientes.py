"""An analysis on a phone and in a terminal, with real nodes and a real worker."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from pokebatalla.consola.pintores.analisis import terminado
from tests.academia.test_analizar import regalar
from tests.apoyo.jugar import MOVIL, EnNavegador

SIN_DESBORDE = "() => document.documentElement.scrollWidth <= innerWidth"


def test_entre_rondas_se_repasa_en_los_dos_clientes_y_la_batalla_siguiente_llega(
    cluster, abrir_pagina, abrir_consola
):
    ana, luis, profe, *otros = (cluster.jugador(n % 2) for n in range(5))
    id = regalar(cluster, ana, luis)
    torneo = profe("crear_torneo Repaso rondas=2 pausa=0 tiempo_turno=300 limite=0")["id_torneo"]
    for jugador in (ana, luis, *otros):
        jugador(f"unirse_torneo {torneo}")
    ana.cerrar()
    luis.cerrar()
    consola = abrir_consola(cluster.entorno)
    movil = EnNavegador(abrir_pagina(MOVIL, reduced_motion="reduce"), cluster.urls[0])
    movil.entrar(ana.usuario, "historial")

    movil.tocar(f"Analizar la batalla {id}")
    expect(movil.pagina.locator(".curva [data-clase=error]").first).to_be_visible()
    assert movil.pagina.evaluate(SIN_DESBORDE)
    movil.tocar("Ver el tablero")
    movil.ve(re.compile("Error en el turno"))
    movil.tocar("Intentarlo")
    movil.tocar(movil.mejor_mando())
    movil.ve("¡Correcto!")
    movil.tocar("Volver al análisis")
    movil.ve("Si nadie cambia de Pokémon")
    consola.esperar(r"pokebatalla >\Z")
    consola.teclear(f"conectar {luis.usuario} 1234", hasta="Sesión iniciada")

    # Round 1 is void, and a pause holds round 2.
    profe(f"iniciar_torneo {torneo}")
    movil.esperar_turno(1)
    consola.esperar(r"turno 1 .* >\Z")
    profe(f"pausar_torneo {torneo} cuando=ronda")
    profe(f"decidir_torneo {torneo}")
    movil.tocar("Ver el torneo")
    expect(movil.control("Un problema")).to_be_visible()
    movil.tocar("Mi análisis")
    expect(movil.pagina.locator(".resumen-del-analisis")).to_be_visible()
    movil.tocar("Ver el torneo")
    movil.tocar("Un problema")
    expect(movil.pagina.locator(".ensayo")).to_be_visible()
    consola.esperar("Mientras esperas: analizar tu última batalla")
    consola.teclear(f"analizar {id}", hasta="Tus opciones de ganar")
    consola.teclear("analizar", hasta="No hay jugadas que analizar")
    consola.teclear("problema", hasta="Escribe la letra")

    profe(f"iniciar_torneo {torneo}")

    expect(movil.pagina.locator(".ensayo")).to_have_count(0)
    movil.elegir_tres(1, 2, 3)
    consola.esperar(r"turno 1 .* >\Z")
    consola.teclear("elegir 1,2,3", hasta="Esperando a|Turno 2")
    profe(f"cancelar_torneo {torneo}")
    movil.pagina.close()
    tuberia = f"conectar {otros[0].usuario} 1234\nanalizar\nanalizar momento=1\n"
    salida = cluster.orden("consola", "--servidor", cluster.urls[0], entrada=tuberia).stdout
    assert salida.index("No hay jugadas") < salida.index("> analizar momento=1")


def test_la_consola_sigue_esperando_su_analisis_aunque_llegue_antes_el_de_otra_batalla():
    contexto = SimpleNamespace(memoria={"analizando": 2})
    (dicho,) = terminado({"id_batalla": 1, "fallo": None}, contexto)
    assert "analizar 1" in dicho.plain and contexto.memoria == {"analizando": 2}
