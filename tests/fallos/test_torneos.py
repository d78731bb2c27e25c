"""A tournament on real processes, which are killed in the middle of it."""

import psycopg

from nucleo.bd import sql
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


def test_tras_el_timbre_y_un_reinicio_las_mismas_batallas_acaban_desde_donde_estaban(banco):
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


def test_ninguna_orden_de_un_torneo_toma_la_base_entera(banco_postgres):
    """A write that wanted it would wait for this test's share of the general lock."""
    banco = banco_postgres
    profe, ana, luis = (banco.jugador(numero % 2) for numero in range(3))
    id = profe("crear_torneo Copa")["id_torneo"]
    for jugador in (ana, luis):
        jugador(f"unirse_torneo {id}")
    profe(f"iniciar_torneo {id}")
    ana.evento("inicio")

    with psycopg.connect(banco.entorno["DATABASE_URL"]) as base:
        base.execute("SELECT pg_advisory_xact_lock_shared(%s)", [sql._GENERAL])
        for orden in ("pausar_torneo {}", "iniciar_torneo {}", "renombrar_torneo {} Otra"):
            profe(orden.format(id))
        profe(f"pausar_torneo {id} cuando=ronda")
        profe(f"decidir_torneo {id}")
        ana.evento("fin")
        for orden in ("corregir_torneo {} 1 -", "expulsar_torneo {} {}", "readmitir_torneo {} {}"):
            profe(orden.format(id, ana.usuario))
        otro = ana("crear_torneo Otra")["id_torneo"]
        for orden in ("unirse_torneo {}", "salir_torneo", "cancelar_torneo {}"):
            ana(orden.format(otro))
        esperar_a(lambda: profe(f"torneo {id}")["estado"] == "terminado")
