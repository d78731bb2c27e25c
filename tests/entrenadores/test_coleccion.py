"""Inventory, teams and trades through the protocol, on the real cluster."""

from tests.apoyo.cluster import empezar, jugar_turno


def ids_de(datos):
    return [pokemon["id"] for pokemon in datos["pokemon"]]


def test_un_nombre_elige_la_copia_de_mas_nivel_que_aun_no_se_ha_elegido(cluster):
    ana = cluster.jugador()
    flojo, mimo = cluster.dar(ana, "pidgey", "mr_mime")
    (fuerte,) = cluster.dar(ana, "pidgey", nivel=12)

    def elegir(lista):
        return ids_de(ana(f"seleccionar_equipo {lista}")["equipo"])

    assert elegir("Pidgey, pidgey , Mr. Mime") == [fuerte, flojo, mimo]
    assert elegir(f"pidgey,#{fuerte},{mimo}") == [flojo, fuerte, mimo]
    assert elegir("mr_mime pidgey pidgey") == [mimo, fuerte, flojo]
    assert ana.error("seleccionar_equipo pidgey,pidgey,pidgey") == "pokemon_repetido"
    assert ana.error(f"seleccionar_equipo #{mimo},#{mimo},pidgey") == "pokemon_repetido"
    assert ana.error("seleccionar_equipo pidgey,pidgey") == "equipo_invalido"
    assert "¿Quisiste decir pidgey?" in ana.pedir("ver pidgy")["mensaje"]
    (ajeno,) = cluster.dar(cluster.jugador(), "mew")
    assert ana.error(f"seleccionar_equipo #{ajeno},pidgey,pidgey") == "pokemon_desconocido"
    assert ids_de(ana("estado")["equipo"]) == [mimo, fuerte, flojo]


def test_un_equipo_al_que_le_falta_un_pokemon_se_lista_marcado_y_no_se_usa(cluster):
    ana, luis = cluster.jugador(), cluster.jugador(1).preparar()
    ids = cluster.dar(ana, "pidgey", "pikachu", "onix", "mew")
    ana("crear_equipo Rápido pidgey,pikachu,onix")
    assert ana.error("crear_equipo rapido mew,pikachu,onix") == "equipo_duplicado"
    assert ana.error("crear_equipo pidgey,pikachu, onix") == "argumentos_invalidos"
    assert ana.error("usar_equipo lento") == "equipo_desconocido"
    ana("usar_equipo RAPIDO")

    liberado = ana("liberar pikachu")

    assert (liberado["monedas"], liberado["equipos"]) == (105, ["rapido"])
    (equipo,) = ana("listar_equipos")["equipos"]
    assert (equipo["completo"], equipo["faltan"]) == (False, [{"id": ids[1], "especie": "pikachu"}])
    rechazo = ana.pedir("usar_equipo rapido")
    assert rechazo["error"] == "equipo_incompleto"
    assert f"Pikachu #{ids[1]}" in rechazo["mensaje"]
    assert ana.error("liberar mew") == "pocos_pokemon"
    luis(f"unirse_sala {ana('crear_sala')['id_sala']}")
    assert ana.error("iniciar_batalla") == "equipo_incompleto"
    assert luis.error("iniciar_batalla") == "rival_sin_equipo"
    assert ana("editar_equipo rapido mew,pidgey,onix")["equipo"]["cargado"]
    ana("borrar_equipo rapido")
    assert ana("listar_equipos")["equipos"] == []
    ana("iniciar_batalla")
    assert ana.evento("inicio")["propio"]["activo"]["especie"] == "mew"
    ana("rendirse")


def test_el_inventario_filtra_ordena_y_pagina(cluster):
    ana = cluster.jugador()
    ratas = cluster.dar(ana, *["rattata"] * 25)
    (lapras,) = cluster.dar(ana, "lapras", nivel=30)
    (seel,) = cluster.dar(ana, "seel", nivel=20)

    assert ids_de(ana("inventario")) == [*ratas, lapras, seel]
    assert ids_de(ana("inventario tipo=Agua orden=reciente")) == [seel, lapras]
    assert ids_de(ana("inventario rareza=raro")) == ids_de(ana("inventario lapr")) == [lapras]
    segunda = ana("inventario orden=nivel pagina=2")
    assert (ids_de(segunda), segunda["paginas"], segunda["total"]) == (ratas[18:], 2, 27)
    for mala in ("pagina=3", "pagina=0", "tipo=madera", "orden=peso"):
        assert ana.error(f"inventario {mala}") == "argumentos_invalidos"
    assert ids_de(cluster.jugador(1)(f"inventario seel de={ana.usuario}")) == [seel]
    pokedex = ana("pokedex tengo")
    assert {e["especie"]: e["copias"] for e in pokedex["especies"]} == {
        "rattata": 25,
        "seel": 1,
        "lapras": 1,
    }
    assert (pokedex["tenidas"], len(ana("pokedex faltan")["especies"])) == (3, 148)
    assert (ana("ver lapras")["propio"], ana("ver mewtwo")["propio"]) == (True, False)
    resumen = ana("perfil")["inventario"]
    assert (resumen["total"], resumen["especies"], resumen["mejores"][0]["id"]) == (27, 3, lapras)


def test_un_intercambio_cambia_los_duenos_y_mata_las_otras_ofertas(cluster):
    ana, luis, eva = cluster.jugador(0), cluster.jugador(1), cluster.jugador(0)
    (onix,), (abra,), _ = (
        cluster.dar(ana, "onix"),
        cluster.dar(luis, "abra"),
        cluster.dar(eva, "mew"),
    )
    assert ana.error(f"intercambiar {luis.usuario} onix mew") == "pokemon_desconocido"
    assert ana.error(f"intercambiar {ana.usuario} onix onix") == "contigo_mismo"
    oferta = ana(f"intercambiar {luis.usuario} onix #{abra}")
    otra = ana(f"intercambiar {eva.usuario} onix mew")["id_intercambio"]
    id = oferta["id_intercambio"]
    assert luis.evento("intercambio") == {"evento": "intercambio", **oferta}
    assert luis("intercambios") == {"recibidos": [oferta], "enviados": []}
    assert ana.error(f"aceptar {id}") == "intercambio_propio"
    assert eva.error(f"aceptar {id}") == "intercambio_desconocido"

    luis(f"aceptar {id}")

    assert (ids_de(ana("inventario")), ids_de(luis("inventario"))) == ([abra], [onix])
    assert [ana.evento("intercambio")["estado"] for _ in range(2)] == ["aceptado", "caducado"]
    assert luis.error(f"aceptar {id}") == "intercambio_cerrado"
    ana(f"aceptar {luis(f'intercambiar {ana.usuario} onix abra')['id_intercambio']}")
    assert eva.error(f"aceptar {otra}") == "intercambio_caducado"


def test_una_oferta_espera_a_la_batalla_y_muere_si_el_pokemon_cambia(cluster):
    ana, luis = cluster.pareja()
    eva = cluster.jugador()
    cluster.dar(eva, "mew")
    lider = ana("estado")["equipo"]["pokemon"][0]["id"]
    id = ana(f"intercambiar {eva.usuario} #{lider} mew")["id_intercambio"]
    empezar(ana, luis)
    jugar_turno(ana, luis)

    assert eva.error(f"aceptar {id}") == "pokemon_en_batalla"
    luis("rendirse")

    assert eva("intercambios")["recibidos"] == []
    assert eva.error(f"aceptar {id}") == "intercambio_caducado"
    assert lider in ids_de(ana("inventario"))


def test_una_oferta_rechazada_o_retirada_no_mueve_nada(cluster):
    ana, luis = cluster.jugador(0), cluster.jugador(1)
    onix, _ = cluster.dar(ana, "onix"), cluster.dar(luis, "abra")
    for quien in (ana, luis):
        id = ana(f"intercambiar {luis.usuario} onix abra")["id_intercambio"]
        assert quien(f"rechazar {id}")["estado"] == "rechazado"
        assert luis.error(f"aceptar {id}") == "intercambio_cerrado"
    assert ids_de(ana("inventario")) == onix
