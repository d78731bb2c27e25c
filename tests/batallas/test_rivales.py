"""Bots, matchmaking, challenges, chat, spectators and replays, through the protocol."""

import json

import pytest

from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno
from tests.apoyo.puntos import puntuar_en


@pytest.mark.parametrize("dificultad", ["facil", "normal", "difícil"])
def test_una_practica_se_juega_sin_equipo_cargado_y_no_da_elo(cluster, dificultad):
    ana = cluster.jugador()
    assert ana.error("practicar") == "pocos_pokemon"
    ana("abrir_sobre")

    practica = ana(f"practicar {dificultad}")

    inicio = ana.evento("inicio")
    assert inicio["propio"]["equipo"] == practica["equipo_automatico"]
    (fin,) = jugar_hasta_el_fin(ana)
    pago, perfil = 50 if fin["ganador"] == ana.usuario else 15, ana("perfil")
    assert fin["recompensa"]["xp"] > 0
    assert (perfil["monedas"], perfil["elo"]) == (100 + pago, 1000)
    assert ana("revancha")["dificultad"] == practica["dificultad"]
    ana("rendirse")
    assert ana.evento("fin")["recompensa"]["monedas"] == 0


def test_la_busqueda_empareja_por_elo_entre_nodos_y_se_abre_con_la_espera(simulado):
    ana, luis = simulado.pareja()
    lejana, otra = simulado.pareja()
    for jugador, elo in ((ana, 5000), (luis, 5050), (lejana, 9000), (otra, 9140)):
        puntuar_en(simulado, jugador.usuario, elo)
        ids = simulado.dar(jugador, "pidgey", "rattata", "caterpie")
        jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    assert ana("buscar_batalla")["buscando"]
    assert ana("cancelar") == {"cancelado": "busqueda"}
    assert luis("buscar_batalla")["buscando"]
    assert lejana("buscar_batalla")["buscando"]

    hallada = ana("buscar_batalla")
    otra("buscar_batalla")

    assert luis.evento("inicio")["id_batalla"] == hallada["id_batalla"]
    assert lejana.evento("inicio")["rival"]["usuario"] == otra.usuario
    assert ana.error("buscar_batalla cancelar") == "nada_que_cancelar"
    ana("rendirse")
    lejana("rendirse")


def test_una_sesion_nueva_no_hereda_la_busqueda_de_la_anterior(cluster):
    ana = cluster.jugador().preparar()
    ana("buscar_batalla")
    ana = cluster.reanudar(ana, 1)
    assert ana("estado")["situacion"] == "buscando"
    assert cluster.jugador(0, ana.usuario)("estado")["situacion"] == "libre"


def test_un_reto_y_una_revancha_piden_consentimiento(cluster):
    ana, luis = cluster.pareja()
    assert ana.error(f"retar {ana.usuario}") == "contigo_mismo"
    assert ana.error("retar nadie-de-nadie") == "usuario_desconocido"
    assert ana.error("revancha") == "sin_revancha"
    assert luis.error(f"aceptar {ana.usuario}") == "sin_reto"
    assert ana(f"retar {luis.usuario}")["id_batalla"] is None
    assert luis.evento("reto")["usuario"] == ana.usuario
    luis(f"rechazar {ana.usuario}")
    assert ana.evento("reto")["suceso"] == "rechazado"
    ana(f"retar {luis.usuario}")
    assert luis("estado")["retos"] == [ana.usuario]

    primera = luis("aceptar")["id_batalla"]

    assert ana.evento("inicio")["id_batalla"] == primera
    assert cluster.jugador().preparar().error(f"retar {ana.usuario}") == "rival_ocupado"
    ana("rendirse")
    assert luis("revancha")["id_batalla"] is None
    assert ana.evento("reto")["revancha"]
    assert ana("revancha")["id_batalla"] > primera
    ana("rendirse")
    ana("desconectar")
    assert luis.error("revancha") == "rival_ausente"


def test_quien_se_va_retira_su_reto(cluster):
    ana, luis = cluster.pareja()
    ana(f"retar {luis.usuario}")
    luis.evento("reto")

    ana.cerrar()

    assert luis.evento("reto")["suceso"] == "retirado"
    assert luis.error(f"aceptar {ana.usuario}") == "sin_reto"


def test_lo_que_se_dice_llega_al_rival_como_texto_inofensivo(cluster):
    ana, luis = cluster.pareja()
    assert ana.error("decir hola") == "sin_sala"
    empezar(ana, luis)

    ana('decir ¡Hola,\x1b[2J "tú\u202e\n[bold]')

    assert luis.evento("mensaje") == {
        "evento": "mensaje",
        "de": ana.usuario,
        "texto": '¡Hola,[2J "tú [bold]',
    }
    assert ana.error("decir " + "a" * 301) == "argumentos_invalidos"
    situaciones = {j["usuario"]: j["situacion"] for j in ana("jugadores")["jugadores"]}
    assert situaciones[luis.usuario] == "batalla"
    ana("rendirse")


def test_un_espectador_ve_lo_mismo_que_la_repeticion_y_nada_oculto(cluster):
    ana, luis = cluster.pareja()
    id = empezar(ana, luis)["id_batalla"]
    mirones, impaciente = [cluster.jugador(0), cluster.jugador(1)], cluster.jugador()
    assert id in [batalla["id_batalla"] for batalla in impaciente("batallas")["batallas"]]
    assert ana.error(f"espectar {id}") == "en_batalla"
    vistos = []
    for miron in (*mirones, impaciente):
        miron(f"espectar {id}")
        vistos.append([miron.evento("espectador")])
    assert impaciente("cancelar") == {"cancelado": "espectar"}

    jugar_turno(ana, luis)
    fin, _ = jugar_hasta_el_fin(ana, luis)

    repeticion = cluster.visitante(1)(f"repeticion {id}")
    for miron, eventos in zip(mirones, vistos, strict=False):
        while eventos[-1]["fin"] is None:
            eventos.append(miron.evento("espectador"))
        assert [
            {c: e[c] for c in ("turno", "variante", "fase", "lados", "sucesos")} for e in eventos
        ] == (repeticion["turnos"])
        assert eventos[-1]["fin"] == repeticion["fin"]
        assert not {"movimientos", "equipo", "opciones"} & set(json.dumps(eventos).split('"'))
    assert repeticion["turnos"][-1]["sucesos"] == fin["sucesos"]
    assert impaciente.error(f"espectar {id}") == "batalla_terminada"
    assert not [evento for evento in impaciente.eventos if evento["fin"]]
    assert impaciente.error("repeticion 999999") == "batalla_desconocida"
    (linea,) = ana("historial")["batallas"]
    assert (linea["id_batalla"], linea["rival"]) == (id, luis.usuario)


def test_editar_el_catalogo_no_cambia_una_batalla_ni_su_repeticion(simulado):
    ana, luis = simulado.pareja()
    id = empezar(ana, luis)["id_batalla"]
    equipo = ana.vista["propio"]["equipo"]
    jugados = [jugar_turno(ana, luis)[0]]

    simulado.sql("UPDATE entrenadores_movimiento SET poder = 1")
    simulado.sql("UPDATE entrenadores_especie SET salud_base = 999")
    simulado.sql("DELETE FROM entrenadores_efectividad")

    for jugador in (ana, luis):
        assert jugador("inventario")["pokemon"][0]["salud_maxima"] == 1029
    while jugados[-1]["evento"] != "fin":
        jugados.append(jugar_turno(ana, luis)[0])
    assert [p["movimientos"] for p in ana.vista["propio"]["equipo"]] == [
        p["movimientos"] for p in equipo
    ]
    turnos = ana(f"repeticion {id}")["turnos"][1:]
    assert [turno["sucesos"] for turno in turnos] == [turno["sucesos"] for turno in jugados]
