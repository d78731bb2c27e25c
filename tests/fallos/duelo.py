"""Setting up a battle whose course is known, and checking it against its replay."""

from tests.apoyo.cluster import empezar, jugar_turno

FUERTES = ("mewtwo", "dragonite", "snorlax")
DEBILES = ("caterpie", "weedle", "rattata")


def con_equipo(banco, jugador, especies, nivel=10):
    ids = banco.dar(jugador, *especies, nivel=nivel)
    jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    return ids


def a_un_golpe_del_fin(banco, ana, luis, tiempo_turno=300):
    """ana fells one Pokémon a turn, and luis has one left."""
    con_equipo(banco, ana, FUERTES, nivel=50)
    con_equipo(banco, luis, DEBILES)
    batalla = empezar(ana, luis, tiempo_turno)
    for _ in range(2):
        jugar_turno(ana, luis)
    assert ana.vista["rival"]["restantes"] == 1
    return batalla


def exigir_lo_visto_en_la_repeticion(batalla, *jugadores):
    """No turn that a player saw was lost, or rolled differently."""
    turnos = jugadores[0](f"repeticion {batalla['id_batalla']}")["turnos"]
    for jugador in jugadores:
        for evento in jugador.vistos:
            if evento["evento"] in ("turno", "estado"):
                assert evento["sucesos"] == turnos[evento["turno"] - 1]["sucesos"]
            elif evento["evento"] == "fin" and evento["motivo"] == "victoria":
                assert evento["sucesos"] == turnos[-1]["sucesos"]


def exigir_un_solo_pago(banco, batalla, ganador, perdedor):
    assert banco.pagos(batalla) == [30, 100]
    cuentas = [jugador("perfil") for jugador in (ganador, perdedor)]
    assert [(c["monedas"], c["elo"], c["victorias"], c["derrotas"]) for c in cuentas] == [
        (200, 1016, 1, 0),
        (130, 984, 0, 1),
    ]
