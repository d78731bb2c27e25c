"""A tournament on real processes, which are killed in the middle of it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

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


def test_ninguna_jugada_entra_en_una_pausa_aunque_se_escriban_juntas(banco_postgres):
    profe, *jugadores = (banco_postgres.tenaz(numero % 2) for numero in range(9))
    id = profe("crear_torneo Copa rondas=1 tiempo_turno=300")["id_torneo"]
    for jugador in jugadores:
        jugador(f"unirse_torneo {id}")
    profe(f"iniciar_torneo {id}")
    for jugador in jugadores:
        jugador.evento("inicio")

    with ThreadPoolExecutor(len(jugadores)) as hilos:
        for orden, error in (("pausar", "batalla_en_pausa"), ("iniciar", "")):
            profe(f"{orden}_torneo {id}")
            respuestas = hilos.map(lambda jugador: jugador.pedir("elegir 1,2,3"), jugadores)
            assert {respuesta["error"] for respuesta in respuestas} == {error}

    profe(f"cancelar_torneo {id}")
    for jugador in jugadores:
        jugador.pedir("rendirse")


@pytest.mark.largo
def test_tras_el_timbre_y_un_reinicio_las_mismas_batallas_acaban_desde_donde_estaban(banco_sqlite):
    banco = banco_sqlite
    profe, *jugadores = (banco.jugador(numero % 2) for numero in range(5))
    id = profe("crear_torneo Copa rondas=1 tiempo_turno=300 limite=900")["id_torneo"]
    for jugador in jugadores:
        jugador(f"unirse_torneo {id}")
    profe(f"iniciar_torneo {id}")
    for jugador in jugadores:
        jugador.evento("inicio")
    for jugador in [*jugadores, *jugadores, jugadores[0]]:
        _jugar(jugador)
    antes = [jugador("estado") for jugador in jugadores]

    for jugador in jugadores:
        jugador.cerrar()
    esperar_a(lambda: profe(f"torneo {id}")["pausado_por"] == "ausencias")
    banco.matarlo_todo()
    banco.revivir()
    banco.esperar()
    jugadores = [banco.reanudar(jugador, 0) for jugador in jugadores]

    esperar_a(lambda: not any("parado" in jugador("estado") for jugador in jugadores))
    for jugador, era in zip(jugadores, antes, strict=True):
        vista = jugador("estado")
        for campo in ("id_batalla", "turno", "propio", "rival", "eleccion", "acciones"):
            assert vista[campo] == era[campo]
    while [jugador for jugador in jugadores if _jugar(jugador)]:
        pass
    finales = [jugador.evento("fin") for jugador in jugadores]
    assert [(f["id_batalla"], f["motivo"]) for f in finales] == [
        (era["id_batalla"], "victoria") for era in antes
    ]
    esperar_a(lambda: jugadores[0](f"torneo {id}")["podio"])


def _jugar(jugador):
    """Their hardest attack, if they have a choice to make. False once the battle is over."""
    vista = jugador("estado")
    opciones = sorted(vista.get("opciones", ()), key=lambda opcion: -opcion["dano_maximo"])
    posibles = vista.get("acciones", ())
    for linea in [*(f"ataque {opcion['nombre']}" for opcion in opciones), *posibles]:
        if linea in posibles:
            return jugador(linea)
    return vista["situacion"] == "batalla"


def test_muchos_que_entran_y_salen_a_la_vez_no_se_pisan_aunque_no_tomen_la_base(banco_postgres):
    profe, *jugadores = (banco_postgres.jugador(numero % 2) for numero in range(9))
    id = profe("crear_torneo Copa rondas=1")["id_torneo"]
    ordenes = [f"unirse_torneo {id}", "salir_torneo"] * 3 + [f"unirse_torneo {id}"]

    enviadas = [(jugador, jugador.enviar(orden)) for orden in ordenes for jugador in jugadores]

    assert all(jugador.respuesta(enviada)["ok"] for jugador, enviada in enviadas)
    cuentas = """SELECT version, count(DISTINCT siembra) FROM torneos_torneo t
        JOIN torneos_inscrito ON torneo_id = t.id WHERE t.id = ? GROUP BY version"""
    assert banco_postgres.sql(cuentas, id) == [(len(enviadas), len(jugadores))]
    profe(f"iniciar_torneo {id}")
    for jugador in jugadores:
        jugador.evento("inicio")
    _jugar(jugadores[0])
    guardados = "SELECT count(*) FROM batallas_encurso WHERE reloj <> '' AND batalla_id = ?"
    assert banco_postgres.valor(guardados, jugadores[0]("estado")["id_batalla"]) == 1
    profe(f"corregir_torneo {id} 1 -")
    profe(f"expulsar_torneo {id} {jugadores[1].usuario}")
    profe(f"decidir_torneo {id}")
    assert all(jugador.evento("fin") for jugador in jugadores)
    esperar_a(lambda: profe(f"torneo {id}")["estado"] == "terminado")
