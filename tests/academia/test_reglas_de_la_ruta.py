"""The daily route's pure rules."""

import json
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest

from academia.ruta import avance, formato
from academia.ruta.avance import Avance
from academia.ruta.trazado import Giro, fuerza, trazar
from entrenadores.fichas import Catalogo
from nucleo.errores import ErrorDeJuego
from pokebatalla.bots.catalogo import leer_catalogo

DIAS = [date(2031, 1, 1) + timedelta(days=n) for n in range(60)]


@pytest.fixture(scope="module")
def trazados():
    return [trazar(dia, leer_catalogo()) for dia in DIAS]


def con(*especies):
    return Catalogo({especie.nombre: especie for especie in especies}, leer_catalogo().tabla)


def negativa(funcion, *argumentos):
    with pytest.raises(ErrorDeJuego) as error:
        funcion(*argumentos)
    return error.value


def test_un_dia_no_depende_del_orden_del_catalogo_y_cada_dia_es_otro(trazados):
    al_reves = con(*reversed(leer_catalogo().especies.values()))

    assert [trazar(dia, al_reves) for dia in DIAS[:5]] == trazados[:5]
    assert len({trazado.rivales for trazado in trazados}) == len(DIAS)
    assert {trazado.giro for trazado in trazados} == set(Giro)
    assert max(t.tope for t in trazados) - min(t.tope for t in trazados) > 80


def test_los_prestados_cumplen_el_giro_y_los_rivales_van_a_mas(trazados):
    for trazado in trazados:
        especies = trazado.catalogo.especies
        assert [trazado.veto(especies[nombre]) for nombre in set(trazado.prestados)] == [None] * 6
        assert [len(set(equipo)) for equipo in trazado.rivales] == [3] * 7
        if trazado.giro is Giro.GIMNASIO:
            assert all(trazado.tipo in especies[equipo[0]].tipos for equipo in trazado.rivales)
    especies = leer_catalogo().especies
    medias = [mean(fuerza(especies[e]) for t in trazados for e in t.rivales[n]) for n in range(7)]
    assert medias == sorted(medias)


def test_de_la_coleccion_entra_lo_que_no_supera_al_prestado_mas_fuerte_y_cumple_el_giro(trazados):
    especies = leer_catalogo().especies
    for trazado in trazados:
        tope = max(fuerza(especies[nombre]) for nombre in trazado.prestados)
        assert {*trazado.admitidos(especies), *trazado.prestados} == {
            nombre
            for nombre, especie in especies.items()
            if fuerza(especie) <= tope
            and (trazado.giro is not Giro.TIPO or trazado.tipo in especie.tipos)
            and (trazado.giro is not Giro.COMUNES or especie.rareza == "comun")
        }


def test_se_empieza_con_tres_especies_distintas_prestadas_o_propias(trazados):
    trazado = next(t for t in trazados if t.giro is Giro.NINGUNO and "abra" not in t.prestados)
    suyas = {"abra", "mewtwo", "nueva"}

    inicial = avance.empezar(trazado, suyas, ["Abra", "2", trazado.prestados[0].upper()])

    assert inicial == Avance(("abra", trazado.prestados[1], trazado.prestados[0]), 0, 3)
    for escritos, causa in {
        "1 2": "Elige 3 especies distintas",
        "1 2 3 4": "Elige 3 especies distintas",
        f"1 2 {trazado.prestados[0]}": "Elige 3 especies distintas",
        "1 2 7": "no se presta hoy ni está en tu colección",
        "1 2 mew": "no se presta hoy ni está en tu colección",
        "1 2 mewtwo": f"el tope de hoy es {trazado.tope}",
        "1 2 nueva": "no podía combatir",
    }.items():
        assert causa in negativa(avance.empezar, trazado, suyas, escritos.split()).mensaje


def test_una_victoria_da_un_solo_cambio_que_caduca_al_combatir(trazados):
    trazado = replace(trazados[0], rivales=(("onix", "abra", "mew"),) * 7)
    ganada = Avance(("abra", "zubat", "seel")).ganar()

    cambiada = ganada.cambiar(trazado, "zubat", "onix")

    assert ganada.ofrecidos(trazado) == ["onix", "mew"]
    assert cambiada.equipo == ("abra", "onix", "seel")
    assert negativa(ganada.cambiar, trazado, "zubat", "abra").codigo == "equipo_invalido"
    assert negativa(ganada.cambiar, trazado, "zubat", "ditto").codigo == "fuera_de_ruta"
    for tarde in (cambiada, ganada.combatir(), ganada.combatir().perder()):
        assert negativa(tarde.cambiar, trazado, "seel", "mew").codigo == "sin_cambio"


def test_cualquier_catalogo_da_una_ruta_que_se_guarda_entera_o_dice_que_le_falta():
    azar, todas = Random(1), list(leer_catalogo().especies.values())
    iguales = [replace(todas[0], nombre=f"clon_{n}") for n in range(13)]
    muestras = [azar.sample(todas, azar.choice((6, 7, 12, 40))) for _ in DIAS[:20]]
    for dia, especies in zip(DIAS, [todas, *muestras, *[iguales] * 20], strict=False):
        trazado = trazar(dia, con(*especies))
        leido = formato.leer(json.loads(json.dumps(formato.escribir(trazado))))
        assert len(set(leido.prestados)) == 6
        assert (leido.rivales, leido.regla) == (trazado.rivales, trazado.regla)
        for nombre, especie in trazado.catalogo.especies.items():
            sin_ficha = dict.fromkeys(("numero", "evolucion_a", "nivel_evolucion"))
            assert leido.catalogo.especies[nombre] == replace(especie, id=0, **sin_ficha)
    mudas = [replace(e, movimientos=(), movimientos_tacticos=()) for e in todas[5:9]]
    assert "tiene 5" in negativa(trazar, DIAS[0], con(*todas[:5], *mudas)).mensaje
