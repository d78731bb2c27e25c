"""Every deadline of rooms, battles and challenges, on two nodes and a simulated clock."""

from functools import partial

import pytest
from pytest import approx

from tests.apoyo.cluster import empezar
from tests.fallos.duelo import a_un_golpe_del_fin, exigir_un_solo_pago

INSTANTE = 0.01


def test_quien_no_elige_a_tiempo_pasa_y_diez_turnos_en_blanco_anulan(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis, tiempo_turno=2)

    primero = ana.evento("turno")
    assert simulado.ahora == approx(2)
    fin = luis.evento("fin")

    assert simulado.ahora == approx(20)
    assert [(s["suceso"], s["tiempo_agotado"]) for s in primero["sucesos"]] == [("pasar", True)] * 2
    assert (fin["motivo"], fin["ganador"], fin["turnos"]) == ("nula", None, 10)
    assert (luis("perfil")["monedas"], luis("perfil")["elo"]) == (100, 1000)


def test_tras_quince_segundos_fuera_se_pierde_la_batalla_o_el_sitio_en_la_sala(simulado):
    ana, luis = simulado.pareja()
    eva, juan = simulado.pareja()
    empezar(ana, luis)
    eva(f"unirse_sala {juan('crear_sala')['id_sala']}")
    juan.evento("sala")

    luis.cerrar()
    eva.cerrar()

    assert ana.evento("ausente")["jugador"] == luis.usuario
    assert eva.usuario not in [j["usuario"] for j in ana("jugadores")["jugadores"]]
    assert juan.error("iniciar_batalla") == "rival_ausente"
    simulado.avanzar(15 - INSTANTE)
    assert ana.recibidos("fin") == juan.recibidos("sala") == []
    fin = ana.evento("fin", espera=2 * INSTANTE)
    assert (fin["motivo"], fin["ganador"]) == ("abandono", ana.usuario)
    assert juan.evento("sala", espera=1)["suceso"] == "salio"
    luis = simulado.reanudar(luis)
    perdido = luis.evento("fin")
    assert perdido["recompensa"]["monedas"] == 30
    assert {**perdido, "recompensa": 0} == {**fin, "recompensa": 0}
    luis.cerrar()
    assert simulado.sql("SELECT 1 FROM batallas_finpendiente") == []


def test_quien_vuelve_en_el_ultimo_instante_conserva_la_batalla_y_la_sala(simulado):
    ana, luis = simulado.pareja()
    eva, juan = simulado.pareja()
    empezar(ana, luis)
    eva(f"unirse_sala {juan('crear_sala')['id_sala']}")
    luis.cerrar()
    eva.cerrar()
    simulado.avanzar(15 - INSTANTE)

    vueltos = [simulado.reanudar(jugador) for jugador in (luis, eva)]
    simulado.avanzar(16)

    assert [jugador("estado")["situacion"] for jugador in vueltos] == ["batalla", "sala"]


@pytest.mark.parametrize("quien", [0, 1])
def test_rendicion_tiempo_agotado_y_ultimo_golpe_a_la_vez_dan_un_resultado(simulado, quien):
    """The last hit is chosen, so the time-out deals it, just as its victim or its author quits."""
    motivos = []
    for retraso, pasadas in ((-INSTANTE, 0), *((0, n) for n in (0, 3, 6, 12, 24)), (INSTANTE, 0)):
        pareja = ana, luis = simulado.jugador(0), simulado.jugador(1)
        batalla = a_un_golpe_del_fin(simulado, ana, luis, tiempo_turno=2)
        ana.atacar()
        envio = simulado.programar(2 + retraso, partial(pareja[quien].enviar, "rendirse"), pasadas)

        simulado.avanzar(3)

        rendicion = pareja[quien].respuesta(envio.result())
        assert rendicion["ok"] or rendicion["error"] == "sin_batalla"
        ganador, motivo = (pareja[1 - quien], "rendicion") if rendicion["ok"] else (ana, "victoria")
        for jugador in pareja:
            (fin,) = jugador.recibidos("fin")
            assert (fin["ganador"], fin["motivo"]) == (ganador.usuario, motivo)
        exigir_un_solo_pago(simulado, batalla, ganador, luis if ganador is ana else ana)
        motivos.append(motivo)
    assert (motivos[0], motivos[-1]) == ("rendicion", "victoria")


def test_reconectar_o_enviar_basura_no_mueve_ningun_reloj_y_el_aviso_nombra_a_quien_es(simulado):
    ana, luis = simulado.pareja()
    empezar(ana, luis)
    for nodo, quedan in ((0, 297), (1, 294)):
        simulado.avanzar(1)
        luis.cerrar()
        assert ana.evento("ausente")["jugador"] == luis.usuario
        simulado.avanzar(2)

        luis = simulado.reanudar(luis, nodo)

        assert ana.evento("regreso")["jugador"] == luis.usuario
        assert luis.evento("estado")["segundos"] == quedan
        luis.ws.send("basura")
        for orden in ("ataque nada", "cambiar 9", "zzz", "iniciar_batalla"):
            luis.error(orden)
        assert luis.error("pasar", turno=7) == "turno_vencido"
        assert [jugador("estado")["segundos"] for jugador in (ana, luis)] == [quedan] * 2
        assert luis.recibidos("ausente", "regreso", "turno") == ana.recibidos("reloj") == []


def test_un_reto_sin_respuesta_caduca_al_minuto(simulado):
    ana, luis = simulado.pareja()
    ana(f"retar {luis.usuario}")
    simulado.avanzar(60 - INSTANTE)
    assert luis("estado")["retos"] == [ana.usuario]

    assert ana.evento("reto", espera=1)["suceso"] == "caducado"

    assert luis.error(f"aceptar {ana.usuario}") == "sin_reto"


def test_la_caida_de_su_nodo_no_le_cuesta_el_turno_a_nadie(simulado):
    ana, luis = simulado.pareja()
    assert empezar(ana, luis, tiempo_turno=2)["nodo"] == "nodo1"
    ana("ataque 1")

    simulado.detener(0)

    assert luis.evento("estado")["nodo"] == "nodo2"
    simulado.avanzar(10)
    estado = simulado.reanudar(ana, 1).evento("estado")
    assert (estado["turno"], estado["elegido"], estado["segundos"]) == (1, True, 2)
