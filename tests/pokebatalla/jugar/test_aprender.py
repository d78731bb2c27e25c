"""The board's hints, the problems and the lessons, on a phone."""

import json
from itertools import islice

from batallas.tactica.pronostico import pronosticar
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
