"""A choice that is sent again acts once and gets its first reply, and leaves no row of its own."""

import pytest

from batallas.partida import actas
from entrenadores.cola import CLAVES
from entrenadores.models import Recibo
from tests.apoyo.cluster import empezar, jugar_turno


def elegir(jugador, unica, orden="pasar"):
    respuesta = jugador.pedir(orden, unica=unica)
    return {**respuesta, "id": None}


@pytest.mark.parametrize("lado", [0, 1])
def test_una_eleccion_reenviada_recibe_su_primera_respuesta_dentro_y_fuera_de_su_batalla(
    simulado, lado
):
    jugadores = simulado.pareja()
    ana, luis = jugadores[lado], jugadores[1 - lado]
    empezar(*jugadores)
    primera = elegir(ana, "una", "cambiar 2")
    assert primera["ok"] and primera["datos"]["turno"] == 1
    assert elegir(ana, "una", "cambiar 2") == primera
    assert elegir(luis, "una")["ok"]  # Each trainer's keys are their own.
    assert ana.evento("turno")["turno"] == 2

    assert elegir(ana, "una", "cambiar 2") == primera
    assert not ana("estado")["elegido"]
    assert not Recibo.objects.exists()

    luis("rendirse")
    assert elegir(ana, "una", "cambiar 2") == primera

    empezar(*jugadores)
    assert elegir(ana, "una", "cambiar 2") == primera
    ana = simulado.reanudar(ana, 1 - lado)
    assert elegir(ana, "una", "cambiar 2") == primera
    assert not ana("estado")["elegido"]
    assert elegir(ana, "otra")["datos"]["id_batalla"] != primera["datos"]["id_batalla"]


def test_una_eleccion_de_la_sesion_anterior_no_cae_en_la_batalla_siguiente(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    primera = elegir(ana, "vieja")
    luis("pasar")
    ana = simulado.reanudar(ana, 1)
    assert elegir(ana, "nueva")["ok"]
    luis("rendirse")
    luis.eventos.clear()

    empezar(ana, luis)

    assert elegir(ana, "vieja") == primera
    assert not ana("estado")["elegido"]


def test_el_nodo_que_adopta_una_batalla_conoce_sus_unicas(simulado):
    ana, luis = simulado.pareja()
    assert empezar(ana, luis)["nodo"] == "nodo1"
    primera = elegir(luis, "una")
    ana("pasar")
    luis.evento("turno")

    simulado.detener(0)
    assert luis.evento("estado")["nodo"] == "nodo2"

    assert elegir(luis, "una") == primera
    assert not luis("estado")["elegido"]


def test_elegir_lo_mismo_con_otra_unica_durante_un_relevo_no_cae_en_el_turno_siguiente(simulado):
    ana, luis = simulado.pareja()
    assert empezar(ana, luis)["nodo"] == "nodo1"
    assert elegir(luis, "una")["ok"]

    simulado.detener(0)
    otra = elegir(luis, "otra")
    simulado.reanudar(ana, 1)("pasar")
    assert luis.evento("turno")["turno"] == 2

    assert elegir(luis, "otra") == otra
    assert not luis("estado")["elegido"]
    assert otra["error"] == "ya_elegiste"


@pytest.fixture
def escritas(monkeypatch):
    """Each write of a battle's log."""
    vistas, guardar = [], actas.guardar_varias
    monkeypatch.setattr(actas, "guardar_varias", lambda lote: vistas.extend(lote) or guardar(lote))
    return vistas


def test_una_escritura_que_llega_tarde_no_deshace_las_siguientes(simulado, escritas):
    """On PostgreSQL, one that was sent on a lost connection may yet arrive, and commit alone."""
    ana, luis = simulado.pareja()
    assert empezar(ana, luis)["nodo"] == "nodo1"
    ana("pasar")
    luis("pasar")
    primera = elegir(luis, "una")

    simulado.escribir(lambda _: actas.guardar_varias(escritas[:1]))
    simulado.detener(0)

    estado = luis.evento("estado")
    assert (estado["turno"], estado["elegido"]) == (2, True)
    assert elegir(luis, "una") == primera


def test_una_escritura_repetida_vale_y_otra_del_mismo_paso_no_la_pisa(simulado, escritas):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    ana("pasar")
    (hecha,) = escritas

    assert simulado.escribir(lambda _: actas.guardar_varias([hecha])) == [True]
    otra = hecha._replace(jugadas="1.")
    assert simulado.escribir(lambda _: actas.guardar_varias([otra])) == [False]


def test_una_batalla_sigue_a_su_registro_si_una_escritura_tardia_se_le_adelanta(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    simulado.sql("UPDATE batallas_encurso SET jugadas = 'p.'")

    luis("pasar")

    assert [jugador.evento("turno")["turno"] for jugador in (ana, luis)] == [2, 2]


def test_un_rechazo_reenviado_sigue_siendo_un_rechazo(simulado):
    ana, luis = simulado.pareja()
    antes = elegir(ana, "sin batalla")
    empezar(ana, luis)
    ana("pasar")
    repetida = elegir(ana, "ya elegida")
    luis("pasar")

    assert not antes["ok"] and not repetida["ok"]
    assert (elegir(ana, "sin batalla"), elegir(ana, "ya elegida")) == (antes, repetida)
    assert not ana("estado")["elegido"]

    for vuelta in range(3):
        luis("rendirse")
        entre_dos = elegir(ana, f"entre dos {vuelta}")
        empezar(ana, luis)
        assert not entre_dos["ok"] and elegir(ana, f"entre dos {vuelta}") == entre_dos


def test_una_batalla_deja_un_recibo_por_jugador_por_larga_que_sea(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    for turno in range(8):
        for jugador in (ana, luis):
            assert elegir(jugador, f"turno {turno}")["ok"]

    ana("rendirse")

    assert Recibo.objects.count() == 2


def test_los_quince_segundos_no_acaban_mientras_su_clave_espera_turno(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    luis.cerrar()

    with CLAVES.turno(luis.usuario, "127.0.0.1"):
        simulado.avanzar(45)
    luis = simulado.reanudar(luis)

    assert ana.recibidos("fin") == []
    luis.evento("estado")
    assert [evento["turno"] for evento in jugar_turno(ana, luis)] == [2, 2]
