"""A tournament on real processes, whose node is killed in the middle of a step."""

from tests.apoyo.cluster import esperar_a


def test_una_ronda_se_empareja_una_vez_aunque_su_nodo_muera_emparejandola(banco):
    profe, *jugadores = (banco.tenaz(numero % 2) for numero in range(5))
    id = profe("crear_torneo Copa rondas=2 pausa=0 tiempo_turno=300")["id_torneo"]
    for jugador in jugadores:
        jugador(f"unirse_torneo {id}")
    profe(f"iniciar_torneo {id}")
    for jugador in jugadores:
        jugador.evento("inicio")
    # Either node may get there first, so both wait for it, and the one that does not is spared.
    for nodo in ("nodo1", "nodo2"):
        banco.armar(nodo, "emparejado_sin_confirmar", "esperar")

    for jugador in jugadores[2:]:
        jugador("rendirse")
    (saltada,) = esperar_a(lambda: list((banco.carpeta / "trampas").glob("*.saltada")))
    for armada in (banco.carpeta / "trampas").glob("*.armada"):
        armada.unlink()
    banco.proceso(saltada.name.partition(".")[0]).kill()

    segundas = [jugador.evento("inicio", "estado")["id_batalla"] for jugador in jugadores]
    for jugador in jugadores[1::2]:
        jugador("rendirse")
    for jugador in jugadores:
        esperar_a(lambda j=jugador: any(e.get("estado") == "terminado" for e in j.vistos))
    datos = profe(f"torneo {id}")
    assert [cruce["id_batalla"] for cruce in datos["rondas"][1]] == segundas[::2] == segundas[1::2]
    assert [fila["puntos"] for fila in datos["clasificacion"]] == [2, 1, 1, 0]
    suyas = "SELECT count(*) FROM batallas_batalla WHERE ? IN (jugador1, jugador2)"
    assert [banco.valor(suyas, jugador.usuario) for jugador in jugadores] == [2] * 4
