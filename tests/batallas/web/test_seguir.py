"""The feed of a live battle: `seguir`, as its page sends it, and `espectar`."""

from batallas import reglamentos
from batallas.partida import directo
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno


def pasar(simulado, *jugadores):
    for jugador in jugadores:
        jugador("pasar")
        simulado.avanzar(0.5)


def test_cada_turno_se_juega_y_se_escribe_una_vez_por_muchos_que_miren(simulado, monkeypatch):
    jugadores = simulado.pareja()
    batalla = empezar(*jugadores)["id_batalla"]
    jugados, jugar = [], reglamentos.Reglamento.jugar
    escritos, escribir = [], directo._evento_de_cronica
    monkeypatch.setattr(
        reglamentos.Reglamento, "jugar", lambda *a: jugados.append(a[1].turno) or jugar(*a)
    )
    monkeypatch.setattr(
        directo, "_evento_de_cronica", lambda *a: escritos.append(a[1]) or escribir(*a)
    )
    publico, eva = [simulado.visitante(1) for _ in range(5)], simulado.jugador(1)
    eva(f"espectar {batalla}")
    for uno in publico * 3:
        uno(f"seguir {batalla}")
        assert len(uno.evento("cronica")["turnos"]) == 1

    pasar(simulado, jugadores[0])
    assert not any(uno.recibidos("cronica") for uno in publico)  # A held choice is a secret.
    pasar(simulado, jugadores[1], *jugadores * 19)

    for uno in publico:
        vistos = [(evento["desde"], len(evento["turnos"])) for evento in uno.recibidos("cronica")]
        assert vistos == [(turno, 1) for turno in range(1, 21)]
    assert [evento["turno"] for evento in eva.recibidos("espectador")] == list(range(1, 22))
    assert sorted(jugados) == sorted([*range(1, 21)] * 2)  # By the battle, and by the feed.
    assert escritos == list(range(21))


def test_un_espectador_sigue_mirando_si_cae_su_nodo_y_ve_la_rendicion(simulado):
    (ana, luis), eva = (simulado.jugador(0).preparar() for _ in "al"), simulado.jugador(1)
    batalla = empezar(ana, luis)["id_batalla"]
    eva(f"espectar {batalla}")
    simulado.detener(1)
    pasar(simulado, ana, luis)
    eva = simulado.reanudar(eva, 0)
    assert eva("estado")["situacion"] == "espectando"
    pasar(simulado, ana, luis)
    ana("rendirse")
    simulado.avanzar(1)
    vistos = [(e["turno"], len(e["sucesos"]), bool(e["fin"])) for e in eva.recibidos("espectador")]
    assert vistos == [(2, 0, False), (3, 2, False), (3, 0, True)]
    assert eva("estado")["situacion"] == "libre"
    assert eva.error("cancelar") == "nada_que_cancelar"


def test_quien_cancela_cierra_la_sesion_o_empieza_a_jugar_deja_de_mirar(simulado):
    jugadores = simulado.pareja()
    batalla = empezar(*jugadores)["id_batalla"]
    mirones = {
        orden: simulado.jugador(1).preparar() for orden in ("cancelar", "desconectar", "practicar")
    }
    for orden, miron in mirones.items():
        miron(f"espectar {batalla}")
        miron.evento("espectador")
        miron(orden)
    pasar(simulado, *jugadores)
    assert not any(miron.recibidos("espectador") for miron in mirones.values())


def test_quien_vuelve_recibe_lo_que_le_falta_hasta_el_fin_y_quien_cancela_nada(simulado):
    jugadores = simulado.pareja()
    batalla = empezar(*jugadores)["id_batalla"]
    jugar_turno(*jugadores)
    ana, luis = simulado.visitante(0), simulado.visitante(1)
    luis(f"seguir {batalla}")
    luis.evento("cronica")
    luis("seguir cancelar")
    ana(f"seguir {batalla} desde=1")
    jugar_hasta_el_fin(*jugadores)
    turnos = []
    while not (evento := ana.evento("cronica"))["fin"]:
        turnos += evento["turnos"]
    repeticion = ana(f"repeticion {batalla}")
    assert turnos + evento["turnos"] == repeticion["turnos"][1:]
    assert evento["fin"] == repeticion["fin"]
    assert not luis.recibidos("cronica")
    assert ana.error("seguir 999999") == "batalla_desconocida"
