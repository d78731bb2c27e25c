"""Which copy a species' name gives away, and asking first."""

import pytest


@pytest.fixture
def ana(simulado):
    ana = simulado.jugador(0, "ana")
    simulado.dar(ana, "onix", "mew", "abra", "abra")
    return ana


def test_se_suelta_la_copia_de_menos_nivel_que_no_esta_en_ningun_equipo(simulado, ana):
    guardado, cargado, alto, bajo = (
        simulado.dar(ana, "pidgey", nivel=n)[0] for n in (5, 6, 17, 10)
    )
    ana(f"crear_equipo x #{guardado},onix,mew")
    ana(f"seleccionar_equipo #{cargado},onix,mew")
    luis = simulado.jugador(1, "luis")
    _, suyo = (simulado.dar(luis, "eevee", nivel=n)[0] for n in (10, 20))

    oferta = ana("intercambiar luis pidgey eevee")

    assert (oferta["ofrece"]["id"], oferta["pide"]["id"]) == (bajo, suyo)
    soltados = [ana("liberar pidgey")["pokemon"]["id"] for _ in range(4)]
    assert soltados == [bajo, alto, guardado, cargado]
    assert [e["estado"] for e in luis.recibidos("intercambio")] == ["pendiente", "caducado"]


def test_si_se_pide_se_pregunta_antes_de_soltar_al_de_un_equipo_o_la_ultima_copia(simulado, ana):
    simulado.dar(ana, "pidgey", "pidgey", "pidgey", "eevee")
    ana("crear_equipo rapido pidgey,pidgey,onix")
    assert ana("liberar pidgey preguntar=si")["ganadas"] == 5
    antes = ana("inventario")

    de_equipo, ultima = (ana(f"liberar {cual} preguntar=sí") for cual in ("pidgey", "Eevee"))

    assert "equipo rapido" in de_equipo["pregunta"]
    assert "única copia" in ultima["pregunta"]
    assert ana("inventario") == antes
    assert ana(ultima["si"])["pokemon"]["especie"] == "eevee"
    assert ana.error(ultima["si"]) == "pokemon_desconocido"
