"""The engine and the audit's own tactical rules judge every battle alike."""

import pytest

from batallas.variantes import ESPEJO, TACTICA
from pokebatalla.caos.auditoria.arbitro_tactico import PartidaTactica
from tests.batallas.tactica.test_propiedades_de_variantes import empezar, jugar


@pytest.mark.parametrize("variante", [TACTICA, ESPEJO], ids=["tactica", "espejo"])
def test_el_arbitro_y_el_motor_cuentan_la_misma_batalla(variante):
    for semilla in range(80):
        combate = empezar(variante, semilla)
        fila = {"id": 1, "bot": "", "tiempo_turno": 20, "jugador1": "uno", "jugador2": "otro"}
        fila["instantanea"] = combate.reglamento.escribir(combate.estado.instantanea)
        pasos = [(estado, combate.sucesos) for estado in jugar(combate)]
        partida = PartidaTactica({**fila, "semilla": combate.semilla}, combate.jugadas, None)
        for (estado, sucesos), posicion in zip(pasos, partida.posiciones, strict=True):
            for suceso, debido in zip(sucesos, posicion.sucesos, strict=True):
                assert debido.items() <= suceso.items(), (semilla, estado.turno)
            assert [tuple(salud) for salud in posicion.salud] == list(estado.salud)
        ganador = combate.desenlace.ganador
        assert partida.acabada
        assert partida.vencedor == (None if ganador is None else partida.jugadores[ganador])
