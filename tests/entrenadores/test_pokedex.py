"""The Pokédex keeps every species ever owned, and `ver` takes a move."""

import json
from importlib import import_module

from django.apps import apps

from entrenadores import pokedex, progresion
from entrenadores.models import Entrenador, EspecieTenida, Intercambio
from nucleo.bd import sql
from tests.apoyo.archivos import aceptado, crear_entrenador, crear_resultado, exportado


def tuvo(usuario):
    especies = pokedex.de(Entrenador.objects.get(username=usuario).pk)
    return {e["especie"] for e in especies if e["tenida"] and not e["copias"]}


def test_una_especie_liberada_o_intercambiada_sigue_en_la_pokedex(simulado):
    ana, luis = simulado.jugador(0, "ana"), simulado.jugador(1, "luis")
    simulado.dar(ana, "onix", "mew", "abra", "eevee", "pidgey")
    simulado.dar(luis, "ditto")
    ana("liberar mew")
    luis(f"aceptar {ana('intercambiar luis onix ditto')['id_intercambio']}")

    def nombres(jugador, filtro):
        return {especie["especie"] for especie in jugador(f"pokedex {filtro}")["especies"]}

    assert (nombres(ana, "tuve"), nombres(luis, "tuve")) == ({"mew", "onix"}, {"ditto"})
    assert nombres(ana, "tengo") == {"abra", "eevee", "pidgey", "ditto"}
    assert (ana("pokedex")["tenidas"], len(nombres(ana, "faltan"))) == (6, 145)


def test_quien_evoluciona_dos_veces_de_golpe_deja_sus_dos_formas(catalogo):
    ana = crear_entrenador("ana", "caterpie")
    with sql.transaccion():
        progresion.dar_experiencia(ana.pk, [ana.inventario.get().pk], 100_000)
    assert tuvo("ana") == {"caterpie", "metapod"}


def test_la_pokedex_viaja_en_el_archivo_y_recuerda_lo_que_quita_una_edicion(catalogo):
    ana = crear_entrenador("ana", "onix", "mew")
    pokedex.recordar(ana.pk, ["abra"])
    documento = exportado("trainers.dat")
    documento["entrenadores"][0]["inventario"].pop()
    aceptado(documento)
    documento = exportado("trainers.dat")
    assert documento["entrenadores"][0]["pokedex"] == ["abra", "mew"]

    ana.delete()
    documento["entrenadores"][0]["pokedex"].append("agumon")
    assert "agumon" in " ".join(aceptado(documento).avisos)
    assert tuvo("ana") == {"abra", "mew"}


def test_la_migracion_recuerda_lo_que_dicen_batallas_intercambios_y_equipos(catalogo):
    ana, luis = crear_entrenador("ana", "onix", "mew", "abra"), crear_entrenador("luis")
    ana.inventario.filter(especie__nombre="mew").delete()
    progreso = {"especie_anterior": "caterpie", "evoluciones": ["metapod", "borrada"]}
    lados = crear_resultado(ana, luis).batalla.participaciones
    lados.filter(entrenador=ana).update(recompensa=json.dumps({"pokemon": [progreso]}))
    for estado, suyo in (("aceptado", "eevee"), ("rechazado", "ditto")):
        Intercambio.objects.create(
            oferente=ana,
            destinatario=luis,
            ofrecido={"especie": "onix"},
            pedido={"especie": suyo},
            estado=estado,
        )
    import_module("entrenadores.migrations.0012_pokedex_de_antes").sembrar(apps, None)
    assert tuvo("ana") == {"mew", "caterpie", "metapod", "eevee"}
    assert tuvo("luis") == {"onix", "eevee", "ditto"}
    assert EspecieTenida.objects.count() == 7


def test_ver_dice_que_hace_un_movimiento_y_quien_lo_conoce(simulado):
    ana = simulado.jugador(0, "ana")
    visto = ana("ver Onda Trueno")
    assert visto["movimiento"]["efectos"][0]["cual"] == "paralisis"
    assert {"especie": "pikachu", "clasica": False, "tactica": True} in visto["especies"]
    assert visto["movimiento"] in ana("movimientos tipo=electrico")["movimientos"]
    assert "¿Quisiste decir onda_trueno?" in ana.pedir("ver onda truenos")["mensaje"]
