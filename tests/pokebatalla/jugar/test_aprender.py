"""The board's hints, the problems and the lessons, on a phone."""

import json
import re
from itertools import islice

from playwright.sync_api import expect

from academia import posicion
from academia.problemas import coleccion
from batallas.tactica.pronostico import pronosticar
from tests.apoyo.jugar import LETRA_DIMINUTA, Red, con_cuenta
from tests.apoyo.navegador import barreras
from tests.batallas.tactica.test_pronostico import posiciones

PRONOSTICOS = """async (vistas) => {
  const principal = document.querySelector("script[src*='jugar/principal']").src;
  const { pronosticar } = await import(new URL("batalla/pronostico.js", principal));
  return JSON.parse(vistas).map((vista) => {
    const rival = vista.rival.activo;
    const enPie = vista.propio.equipo.filter((pokemon) => pokemon.salud_actual);
    return rival.movimientos.flatMap((movimiento) =>
      enPie.map((pokemon) => Object.values(pronosticar(vista, rival, movimiento, pokemon))));
  });
}"""


def test_la_pagina_pronostica_lo_mismo_que_el_motor(movil, catalogo_puro):
    vistas, esperados = [], []
    for combate in islice(posiciones(catalogo_puro, 40), 0, None, 7):
        estado = combate.estado
        vistas.append(combate.vista(0))
        cuales = range(len(estado.activo(1).movimientos))
        esperados.append([[*pronosticar(estado, c, p)] for c in cuales for p in estado.en_pie(0)])
    ana = movil()
    ana.pagina.goto(f"{ana.url}/jugar/")
    assert ana.pagina.evaluate(PRONOSTICOS, json.dumps(vistas)) == esperados


def mandos(ana):
    """The id of the problem on show, the button of its answer, and that of another choice."""
    expect(ana.pagina.locator(".ensayo [data-linea]").first).to_be_visible()
    problema = coleccion.todos()[int(re.search(r"problema/(\d+)", ana.pagina.url)[1])]
    estado = problema.estado
    linea = posicion.presentador(estado, ("a", "b")).linea(estado, 0, problema.respuesta)
    todos = ".ensayo [data-linea]:not([aria-disabled])"
    buena = ana.pagina.locator(f'{todos}[data-linea="{linea}"]')
    return problema.id, buena, ana.pagina.locator(f'{todos}:not([data-linea="{linea}"])').first


def test_una_leccion_y_el_problema_del_dia_aguantan_fallos_y_ceden_el_paso_a_una_batalla(
    movil, cluster
):
    ana, luis = movil(), cluster.jugador(1).preparar()
    pagina, red = ana.pagina, Red(ana.pagina)
    con_cuenta(cluster, ana, ruta="aprender")
    ana.tocar(pagina.locator(".temario .paso").first)
    ana.tocar("Empezar")
    _, buena, mala = mandos(ana)
    assert (ana.desbordes(), pagina.evaluate(LETRA_DIMINUTA), barreras(pagina)) == ([], [], [])
    ana.tocar(mala)
    ana.ve("No es la mejor")
    expect(pagina.locator(".narracion")).to_contain_text("se debilita")
    ana.tocar("Otra vez")
    for salida in ("Siguiente", "Siguiente", "Terminar la lección"):
        ana.tocar(mandos(ana)[1])
        ana.tocar(salida)
        expect(pagina.locator(".dictamen")).to_have_count(0)
    ana.ve("¡Lección terminada!")
    pagina.go_back()
    ana.ve("¡Lección terminada!")

    ana.ir("problema/hoy")
    id, buena, _ = mandos(ana)
    pagina.reload()
    assert mandos(ana)[0] == id
    red.perder, red.enviadas = "resolver", []
    pagina.wait_for_function("() => !document.body.classList.contains('sin-toques')")
    buena.evaluate("(mando) => { mando.click(); mando.click(); }")
    ana.ve("¡Correcto! +30 monedas")
    respuestas = [trama for trama in red.enviadas if "resolver" in trama]
    assert len(respuestas) == 2 and len(set(respuestas)) == 1
    ana.tocar("Otro problema")
    expect(pagina.locator(".dictamen")).to_have_count(0)
    otro, _, _ = mandos(ana)

    red.enviadas.clear()
    pagina.keyboard.press("1")
    luis(f"retar {ana.usuario}")
    ana.tocar("Aceptar")
    ana.ve("¡Empieza tu batalla!")
    pagina.keyboard.press("a")
    luis("rendirse")
    ana.tocar("Seguir")
    assert mandos(ana)[0] == otro != id
    assert not [trama for trama in red.enviadas if re.search("resolver|ataque", trama)]
