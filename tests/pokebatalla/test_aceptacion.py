"""The specification's acceptance criteria and its five required tests, on real processes."""

import json
from collections import Counter

from tests.apoyo.cluster import (
    empezar,
    esperar_a,
    jugar_hasta_el_fin,
    jugar_turno,
)


def con_equipo(cluster, nodo, *especies, nivel=10):
    jugador = cluster.jugador(nodo)
    ids = cluster.dar(jugador, *especies, nivel=nivel)
    jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    return jugador


def test_dos_usuarios_siguen_la_seccion_11_y_todo_persiste_al_reiniciar(cluster_propio):
    cluster = cluster_propio
    ana, luis = cluster.visitante(0), cluster.visitante(1)
    for jugador, nombre, equipo in ((ana, "ana", "rapido"), (luis, "luis", "tanque")):
        bienvenida = jugador.entrar(f"conectar {nombre} 1234")
        assert (bienvenida["nueva"], bienvenida["monedas"]) == (True, 100)
        assert [sobre["tipo"] for sobre in bienvenida["sobres_pendientes"]] == ["basico"]
        assert bienvenida["nodos"] == cluster.urls
        especies = [p["especie"] for p in jugador("abrir_sobre ultimo")["pokemon"]]
        assert 3 <= len(especies) == len(set(especies)) <= 5
        jugador(f"crear_equipo {equipo} {','.join(especies[:3])}")
    assert ana("crear_sala modo=1v1 tiempo_turno=20")["id_sala"] == "S-1001"
    luis("unirse_sala S-1001")
    ana("usar_equipo rapido")
    luis("usar_equipo tanque")
    batalla = luis("iniciar_batalla S-1001")
    assert [j.evento("inicio")["turno"] for j in (ana, luis)] == [1, 1]

    finales = jugar_hasta_el_fin(ana, luis)

    ganador = finales[0]["ganador"]
    assert {(f["ganador"], f["motivo"], f["nodo"]) for f in finales} == {
        (ganador, "victoria", batalla["nodo"])
    }
    assert finales[0]["sobrevivientes"]
    for jugador, fin in zip((ana, luis), finales, strict=True):
        gano, perfil = jugador.usuario == ganador, jugador("perfil")
        assert fin["recompensa"]["monedas"] == (100 if gano else 30)
        assert fin["recompensa"]["xp"] == (500 if gano else 300)
        assert (perfil["monedas"], perfil["elo"]) == ((200, 1016) if gano else (130, 984))
        assert (perfil["victorias"], perfil["derrotas"]) == (gano, not gano)
    assert ana("clasificacion")["clasificacion"][0]["usuario"] == ganador
    ana("comprar_sobre basico")
    ana("abrir_sobre ultimo")
    antes = ana("perfil"), ana("inventario"), ana("listar_equipos")
    registro = cluster.carpeta / "battles.log"
    linea = json.loads(esperar_a(lambda: registro.exists() and registro.read_bytes()))
    assert (linea["id"], linea["ganador"]) == (batalla["id_batalla"], ganador)

    cluster.detener()
    cluster.arrancar()

    ana = cluster.jugador(1, "ana")
    assert (ana("perfil"), ana("inventario"), ana("listar_equipos")) == antes
    assert ana.eventos == []


def test_cuatro_batallas_a_la_vez_corren_dos_en_cada_nodo_sin_mezclarse(cluster_propio):
    cluster = cluster_propio
    parejas = [(cluster.jugador().preparar(), cluster.jugador().preparar()) for _ in range(4)]
    batallas = [empezar(*pareja) for pareja in parejas]

    assert [b["nodo"] for b in batallas] == ["nodo1", "nodo2", "nodo1", "nodo2"]
    assert [n["batallas"] for n in parejas[0][0]("nodos")["nodos"]] == [2, 2]

    siguen, finales = dict(enumerate(parejas)), {}
    while siguen:
        for numero, pareja in list(siguen.items()):
            evento, _ = jugar_turno(*pareja)
            assert evento["id_batalla"] == batallas[numero]["id_batalla"]
            assert {s["jugador"] for s in evento["sucesos"]} <= {j.usuario for j in pareja}
            if evento["evento"] == "fin":
                finales[numero] = evento
                del siguen[numero]
    assert Counter(fin["nodo"] for fin in finales.values()) == {"nodo1": 2, "nodo2": 2}
    # With nothing running, a tie goes to the players' own node.
    del_segundo = cluster.jugador(1).preparar(), cluster.jugador(1).preparar()
    assert empezar(*del_segundo)["nodo"] == "nodo2"


def test_el_mas_veloz_ataca_primero_y_el_dano_sigue_la_formula_y_los_tipos(cluster):
    ana = con_equipo(cluster, 0, "charmander", "pikachu", "pidgey")
    luis = con_equipo(cluster, 1, "bulbasaur", "squirtle", "geodude")
    empezar(ana, luis)
    assert ana.vista["propio"]["activo"]["salud_actual"] == 69
    assert ana.vista["rival"]["activo"]["salud_actual"] == 75

    luis("ataque Látigo Cepa")
    ana("ATAQUE ascuas")

    fuerte, debil = ana.evento("turno")["sucesos"]
    assert (fuerte["jugador"], fuerte["efectividad"]) == (ana.usuario, 2)
    assert 17 <= fuerte["dano"] <= 21
    assert (debil["jugador"], debil["efectividad"]) == (luis.usuario, 0.5)
    assert ana.vista["rival"]["activo"]["salud_actual"] == 75 - fuerte["dano"]
    assert ana.vista["propio"]["activo"]["salud_actual"] == 69 - debil["dano"]

    ana("cambiar pikachu")
    luis("ataque latigo_cepa")

    cambio, neutro = ana.evento("turno")["sucesos"]
    assert (cambio["entra"], neutro["objetivo"], neutro["efectividad"]) == ("pikachu", "pikachu", 1)
    ana("rendirse")


def test_quien_sale_al_campo_sube_de_nivel_y_evoluciona_sin_romper_su_equipo(cluster):
    ana = cluster.jugador(0)
    ids = cluster.dar(ana, "charmander", "caterpie", "pidgey", nivel=15)
    ana("crear_equipo uno charmander,caterpie,pidgey")
    ana("usar_equipo uno")
    luis = con_equipo(cluster, 1, "bulbasaur", "squirtle", "geodude")
    empezar(ana, luis)
    ana("cambiar caterpie")
    luis.atacar()
    ana.evento("turno")

    luis("rendirse")

    fin = ana.evento("fin")
    assert (fin["motivo"], fin["ganador"], fin["turnos"]) == ("rendicion", ana.usuario, 1)
    assert [p["evoluciones"] for p in fin["recompensa"]["pokemon"]] == [
        ["charmeleon"],
        ["metapod", "butterfree"],
    ]
    equipo = ana("usar_equipo uno")["equipo"]["pokemon"]
    assert [(p["id"], p["especie"], p["nivel"], p["experiencia"]) for p in equipo] == [
        (ids[0], "charmeleon", 16, 75),
        (ids[1], "butterfree", 16, 75),
        (ids[2], "pidgey", 15, 0),
    ]
    assert equipo[0]["ataque"] == 64 + 16 * 2


def test_un_sobre_se_compra_con_monedas_y_se_abre_una_sola_vez(cluster):
    ana = cluster.jugador()
    rechazo = ana.pedir("comprar_sobre avanzado")
    assert rechazo["error"] == "saldo_insuficiente"
    assert "150 monedas" in rechazo["mensaje"]
    assert ana.error("comprar_sobre basco") == "sobre_desconocido"

    compra = ana("comprar_sobre Básico")
    salidos = ana(f"abrir_sobre #{compra['id_sobre']}")["pokemon"]

    assert compra["monedas"] == 0
    assert 3 <= len(salidos) <= 5
    assert [p["id"] for p in ana("inventario")["pokemon"]] == [p["id"] for p in salidos]
    assert {p["nivel"] for p in salidos} == {10}
    assert ana.error(f"abrir_sobre {compra['id_sobre']}") == "sobre_desconocido"
    assert len(ana("perfil")["sobres_pendientes"]) == 1
