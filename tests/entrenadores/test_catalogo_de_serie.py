"""The rules that the shipped catalogue keeps."""

import re
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from batallas.motor.azar import tirar
from batallas.motor.dano import dano, efectividad
from batallas.motor.estado import ATAQUES, Estado, Instantanea
from batallas.motor.turno import resolver_turno
from entrenadores.fichas import TIPOS
from entrenadores.reglas import NIVEL_INICIAL, NIVEL_MAXIMO, Ejemplar
from sobres.models import TipoDeSobre
from sobres.reglas import Receta, sortear
from tests.apoyo.datos import de_serie

LEGENDARIOS = {"articuno", "zapdos", "moltres", "mewtwo", "mew"}


def test_estan_las_151_especies_en_orden(catalogo_puro):
    assert [e.numero for e in catalogo_puro.especies.values()] == list(range(1, 152))


@pytest.mark.parametrize(
    ("nombre", "tipos", "estadisticas"),
    [
        ("bulbasaur", ("planta", "veneno"), (45, 49, 49, 45)),
        ("charmander", ("fuego",), (39, 52, 43, 65)),
        ("magnemite", ("electrico", "acero"), (25, 35, 70, 45)),
        ("chansey", ("normal",), (250, 5, 5, 50)),
        ("mr_mime", ("psiquico", "hada"), (40, 45, 65, 90)),
    ],
)
def test_las_estadisticas_son_las_reales(catalogo_puro, nombre, tipos, estadisticas):
    e = catalogo_puro.especies[nombre]
    assert e.tipos == tipos
    assert (e.salud_base, e.ataque_base, e.defensa_base, e.velocidad_base) == estadisticas


def test_cada_especie_tiene_cuatro_movimientos_y_uno_fuerte_de_su_tipo(catalogo_puro):
    for especie in catalogo_puro.especies.values():
        assert len(set(especie.movimientos)) == 4, especie.nombre
        assert any(m.tipo in especie.tipos and m.poder >= 70 for m in especie.movimientos)


def test_hay_al_menos_120_movimientos_y_todos_se_usan(catalogo_puro):
    documento, especies = de_serie("pokemon.dat"), catalogo_puro.especies.values()
    usados = {m.nombre for e in especies for m in e.movimientos}
    tacticos = {m.nombre for e in especies for m in e.movimientos_tacticos}
    todos = documento["movimientos"] + documento["movimientos_de_apoyo"]
    assert {m["nombre"] for m in todos} == usados | tacticos
    movimientos = [m for m in todos if m["nombre"] in usados]
    assert len(usados) >= 120
    assert {m["tipo"] for m in movimientos} == set(TIPOS)
    for movimiento in movimientos:
        assert re.fullmatch("[a-z]+(_[a-z]+)*", movimiento["nombre"])
        assert 40 <= movimiento["poder"] <= 110


@pytest.mark.parametrize(
    ("especie", "movimiento"),
    [
        ("charmander", "ascuas"),
        ("bulbasaur", "latigo_cepa"),
        ("squirtle", "pistola_agua"),
        ("pikachu", "impactrueno"),
        ("pikachu", "ataque_rapido"),
        ("pidgey", "rafaga"),
        ("geodude", "lanzarrocas"),
    ],
)
def test_estan_los_movimientos_de_la_batalla_de_ejemplo(catalogo_puro, especie, movimiento):
    assert movimiento in [m.nombre for m in catalogo_puro.especies[especie].movimientos]


def test_la_tabla_tiene_los_18_tipos_y_las_relaciones_exigidas(catalogo_puro):
    tabla = catalogo_puro.tabla
    assert list(tabla) == list(TIPOS)
    assert {factor for fila in tabla.values() for factor in fila.values()} == {0.5, 2}
    for ataca, defienden in {
        "fuego": "planta hielo bicho",
        "agua": "fuego roca tierra",
        "planta": "agua roca tierra",
        "electrico": "agua volador",
        "roca": "fuego hielo volador bicho",
    }.items():
        assert all(tabla[ataca][defiende] == 2 for defiende in defienden.split())


def test_una_inmunidad_cuenta_como_la_mitad(catalogo_puro):
    assert catalogo_puro.tabla["electrico"]["tierra"] == 0.5
    assert catalogo_puro.tabla["normal"]["fantasma"] == 0.5


@pytest.mark.parametrize(
    ("especie", "destino", "nivel"),
    [
        ("caterpie", "metapod", 7),
        ("charmander", "charmeleon", 16),
        ("pikachu", "raichu", 30),
        ("eevee", "vaporeon", 30),
        ("kadabra", "alakazam", 36),
        ("haunter", "gengar", 36),
        ("dragonair", "dragonite", 50),
    ],
)
def test_toda_evolucion_es_por_nivel(catalogo_puro, especie, destino, nivel):
    ficha = catalogo_puro.especies[especie]
    assert (ficha.evolucion_a, ficha.nivel_evolucion) == (destino, nivel)


def test_la_rareza_sigue_a_la_etapa(catalogo_puro):
    especies = catalogo_puro.especies.values()
    anterior = {e.evolucion_a: e.nombre for e in especies if e.evolucion_a}
    for especie in especies:
        if especie.nombre in LEGENDARIOS or anterior.get(especie.nombre) in anterior:
            esperada = "epico"
        else:
            esperada = "comun" if especie.evolucion_a and especie.nombre not in anterior else "raro"
        assert especie.rareza == esperada, especie.nombre
        assert (especie.evolucion_a is None) == (especie.nivel_evolucion is None)
        assert (especie.nivel_evolucion or 0) <= NIVEL_MAXIMO


def test_una_batalla_entre_principiantes_dura_de_8_a_12_turnos(catalogo_puro):
    azar, basico = Random(1), Receta(3, 3, {"comun": 70, "raro": 25, "epico": 5})

    def el_mas_danino(estado, lado):
        propio, rival = estado.activo(lado), estado.activo(1 - lado)
        danos = [
            dano(propio, rival, m, efectividad(catalogo_puro.tabla, m.tipo, rival.tipos), 100)
            for m in propio.movimientos
        ]
        return ATAQUES[danos.index(max(danos))]

    def turnos(semilla):
        equipos = tuple(
            tuple(Ejemplar.de(e, NIVEL_INICIAL) for e in sortear(basico, catalogo_puro, azar))
            for _ in range(2)
        )
        estado = Estado.inicial(Instantanea(equipos, catalogo_puro.tabla))
        while not estado.desenlace:
            acciones = el_mas_danino(estado, 0), el_mas_danino(estado, 1)
            estado, _ = resolver_turno(estado, acciones, tirar(semilla, estado.turno))
        return estado.turno - 1

    assert 8 <= median(turnos(str(n)) for n in range(301)) <= 12


def test_la_base_de_datos_da_el_mismo_catalogo_que_el_archivo(catalogo, catalogo_puro):
    def sin_ids(leido):
        return [replace(especie, id=0) for especie in leido.especies.values()]

    assert sin_ids(catalogo) == sin_ids(catalogo_puro)
    assert catalogo.tabla == catalogo_puro.tabla


def test_la_tienda_vende_el_basico_y_el_avanzado(catalogo):
    assert [(t.tipo, t.precio, t.receta) for t in TipoDeSobre.objects.all()] == [
        ("basico", 100, Receta(3, 5, {"comun": 70, "raro": 25, "epico": 5})),
        ("avanzado", 250, Receta(3, 5, {"comun": 40, "raro": 45, "epico": 15})),
    ]
