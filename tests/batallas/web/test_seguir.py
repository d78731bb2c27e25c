"""Battles pushed to sockets with no session, as their pages follow them."""

from batallas import consultas
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno


def test_cada_turno_se_reconstruye_una_vez_por_muchos_que_miren(simulado, monkeypatch):
    jugadores = simulado.pareja()
    batalla = empezar(*jugadores)["id_batalla"]
    publico = [simulado.visitante(1) for _ in range(5)]
    for uno in publico:
        uno(f"seguir {batalla}")
        assert len(uno.evento("cronica")["turnos"]) == 1
    simulado.avanzar(1)
    veces, cronica = [], consultas.cronica
    monkeypatch.setattr(consultas, "cronica", lambda id: veces.append(id) or cronica(id))

    jugadores[0].atacar()
    simulado.avanzar(5)
    assert not any(uno.recibidos("cronica") for uno in publico)  # A held choice is a secret.
    jugadores[1].atacar()
    simulado.avanzar(5)
    for uno in publico:
        evento = uno.evento("cronica")
        assert (evento["desde"], len(evento["turnos"])) == (1, 1)
    assert len(veces) <= 2  # One for each choice.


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
