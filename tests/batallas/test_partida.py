"""Rooms and turns through the protocol, on the real cluster."""

import json

import pytest

from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno


def test_una_sala_rechaza_cada_orden_fuera_de_momento(cluster):
    ana, luis, eva = cluster.jugador(0), cluster.jugador(1), cluster.jugador(0)
    assert ana.error("iniciar_batalla") == ana.error("salir_sala") == "sin_sala"
    assert ana.error("ataque 1") == ana.error("rendirse") == "sin_batalla"
    for mala in ("tiempo_turno=0", "tiempo_turno=301", "tiempo_turno=x", "modo=2v2", "x=1", "20"):
        assert ana.error(f"crear_sala {mala}") == "argumentos_invalidos"
    sala = ana("crear_sala  TIEMPO_TURNO = 77")["id_sala"]
    assert ana.error("crear_sala") == ana.error(f"unirse_sala {sala}") == "ya_en_sala"
    assert ana.error(f"iniciar_batalla {sala}") == "falta_rival"
    assert luis.error("unirse_sala S-999999") == "sala_desconocida"
    assert luis.error("unirse_sala patio") == "argumentos_invalidos"

    assert luis(f"unirse_sala {sala.removeprefix('S-')}")["tiempo_turno"] == 77

    assert ana.evento("sala")["usuario"] == luis.usuario
    assert eva.error(f"unirse_sala {sala.lower()}") == "sala_llena"
    assert eva.error(f"iniciar_batalla {sala}") == "sin_sala"
    assert ana.error("iniciar_batalla S-999999") == "sala_ajena"
    assert ana.error("iniciar_batalla") == "sin_equipo"
    ana.preparar()
    assert [j["listo"] for j in luis.evento("sala")["jugadores"]] == [True, False]
    assert ana.error("iniciar_batalla") == "rival_sin_equipo"
    ana("salir_sala")
    assert luis.evento("sala")["suceso"] == "salio"
    assert luis("estado")["sala"]["id_sala"] == sala
    luis("salir_sala")
    assert sala not in [abierta["id_sala"] for abierta in eva("listar_salas")["salas"]]


def test_una_eleccion_es_secreta_y_definitiva_y_una_invalida_no_gasta_el_turno(cluster):
    ana, luis = cluster.pareja()
    empezar(ana, luis)
    assert ana.error("ataque inventado") == ana.error("ataque 9") == "movimiento_desconocido"
    assert ana.error("cambiar 1") == "pokemon_activo"
    assert ana.error("cambiar missingno") == "pokemon_desconocido"
    assert ana.error("ataque 1", turno=2) == "turno_vencido"
    assert ana.error("crear_sala") == ana.error("practicar") == "en_batalla"

    ana("cambiar 2", turno=1)

    assert ana.error("ataque 1") == "ya_elegiste"
    assert ana("estado")["eleccion"]["accion"] == "cambiar"
    visto = luis("estado")
    assert not visto["elegido"]
    assert set(visto["rival"]) == {"usuario", "activo", "restantes"}
    assert "movimientos" not in json.dumps(visto["rival"])
    luis("pasar")
    assert [s["suceso"] for s in luis.evento("turno")["sucesos"]] == ["cambio", "pasar"]
    assert luis.error("ataque 1", turno=1) == "turno_vencido"
    luis("rendirse")
    recompensa = luis.evento("fin")["recompensa"]
    assert (recompensa["monedas"], recompensa["xp"]) == (30, 0)


def test_una_orden_repetida_con_su_clave_actua_una_vez_en_cualquier_nodo(cluster):
    ana, luis = cluster.pareja()
    compra = ana("comprar_sobre basico", unica="a")
    empezar(ana, luis)
    eleccion = ana("pasar", unica="b")
    assert ana.error("pasar", unica="c") == "ya_elegiste"
    luis("pasar")
    ana.evento("turno")

    ana = cluster.reanudar(ana, nodo=1)

    assert ana("comprar_sobre basico", unica="a") == compra
    assert ana("pasar", unica="b") == eleccion
    assert ana.error("pasar", unica="c") == "ya_elegiste"
    assert not ana("estado")["elegido"]
    assert ana("rendirse", unica="d") == ana("rendirse", unica="d")
    assert ana("perfil")["monedas"] == 30


@pytest.mark.parametrize("con_desconectar", [False, True])
def test_quien_vuelve_a_tiempo_sigue_con_su_eleccion(cluster, con_desconectar):
    ana, luis = cluster.pareja()
    empezar(ana, luis)
    jugar_turno(ana, luis)
    luis.atacar()
    equipo = luis.vista["propio"]

    luis("desconectar") if con_desconectar else luis.cerrar()
    assert ana.evento("ausente")["jugador"] == luis.usuario
    luis = cluster.jugador(0, luis.usuario) if con_desconectar else cluster.reanudar(luis)

    estado = luis.evento("estado")
    assert (estado["turno"], estado["elegido"], estado["propio"]) == (2, True, equipo)
    assert ana.evento("regreso")["jugador"] == luis.usuario
    ana.atacar()
    assert ana.evento("turno")["sucesos"] == luis.evento("turno")["sucesos"]
    ana("rendirse")


def test_una_segunda_sesion_se_lleva_la_batalla_y_mata_el_token_de_la_primera(cluster):
    ana, luis = cluster.pareja()
    empezar(ana, luis)

    otra = cluster.jugador(1, ana.usuario.upper())

    assert ana.evento("desplazado")["motivo"] == "otra_sesion"
    assert cluster.visitante().error(f"reanudar {ana.token}") == "token_invalido"
    assert otra.evento("estado")["turno"] == 1
    assert jugar_hasta_el_fin(otra, luis)[0]["motivo"] == "victoria"
    assert "ausente" not in [evento["evento"] for evento in luis.eventos]


def test_un_pokemon_que_combate_no_se_libera(cluster):
    ana, luis = cluster.pareja()
    (de_sobra,) = cluster.dar(ana, "mew")
    empezar(ana, luis)

    assert ana.error(f"liberar #{ana.vista['propio']['equipo'][2]['id']}") == "pokemon_en_batalla"
    assert ana(f"liberar #{de_sobra}")["ganadas"] == 40
    ana("rendirse")
