from random import Random

import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

from batallas.bots.lineas import elegir_linea
from batallas.variantes import VARIANTES
from pokebatalla.bots import codificacion, entorno

# PettingZoo's test advises against an observation with a mask, unless the game is one of its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a Num|space for each agent)")


@pytest.mark.parametrize("variante", VARIANTES)
def test_pasa_las_pruebas_de_pettingzoo(variante):
    api_test(entorno.env(variante), num_cycles=60)
    parallel_api_test(entorno.parallel_env(variante), num_cycles=60)
    parallel_seed_test(lambda: entorno.parallel_env(variante), num_cycles=20)


@pytest.mark.parametrize("variante", VARIANTES)
def test_la_mascara_son_las_acciones_y_el_premio_es_de_quien_gana(variante):
    batalla, azar, relato = entorno.parallel_env(variante, "ansi"), Random(1), ""
    observaciones, informes = batalla.reset(seed=1)
    while batalla.agents:
        acciones = {}
        for agente, dificultad in zip(batalla.agents, ("normal", "facil"), strict=True):
            vista = informes[agente]["vista"]
            lineas = codificacion.lineas(vista)
            assert list(lineas.values()) == (vista["acciones"] or [None])
            assert list(observaciones[agente]["action_mask"].nonzero()[0]) == list(lineas)
            assert batalla.observation_space(agente).contains(observaciones[agente])
            linea = elegir_linea(dificultad, vista, azar) if vista["acciones"] else None
            acciones[agente] = next(n for n in lineas if lineas[n] == linea)
        observaciones, premios, _, _, informes = batalla.step(acciones)
        relato += batalla.render()
    assert premios == {"jugador_0": 1, "jugador_1": -1}
    assert relato.count("de jugador_1 se debilita") == 3


def test_una_accion_enmascarada_pierde():
    batalla = entorno.parallel_env()
    batalla.reset(seed=1)
    _, premios, terminados, _, _ = batalla.step(
        {"jugador_0": codificacion.PASAR, "jugador_1": codificacion.PRIMERA_ALINEACION}
    )
    assert premios == {"jugador_0": -1, "jugador_1": 1}
    assert all(terminados.values()) and not batalla.agents
