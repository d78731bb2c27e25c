"""What holds in every battle, whatever the teams, the chart and the choices."""

import json
from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from batallas import reglamentos
from batallas.motor import registro
from batallas.motor.estado import LADOS, NULA, Accion
from batallas.motor.sucesos import Ataque
from batallas.presentacion import Presentador
from tests.apoyo.combate import comienzos, empezar, equipos, jugar, tablas

semillas = st.integers(0, 2**32).map(str)
pocas = settings(max_examples=30)


def al_azar(estado, semilla):
    dados = Random(semilla)
    return jugar(
        estado, semilla, lambda e, lado: dados.choice([*e.acciones(lado), Accion.TIEMPO_AGOTADO])
    )


@pocas
@given(comienzos, semillas)
def test_la_salud_queda_en_su_rango_y_baja_justo_lo_que_dicen_los_ataques(comienzo, semilla):
    pasos, _ = al_azar(comienzo, semilla)
    miembros = [pokemon for equipo in comienzo.instantanea.equipos for pokemon in equipo]
    esperada = {pokemon.especie: pokemon.salud_maxima for pokemon in miembros}
    for estado, sucesos in pasos:
        for suceso in sucesos:
            if isinstance(suceso, Ataque):
                assert suceso.dano >= 1
                assert esperada[suceso.pokemon] > 0 < esperada[suceso.objetivo]
                esperada[suceso.objetivo] = max(0, esperada[suceso.objetivo] - suceso.dano)
        assert [*estado.salud[0], *estado.salud[1]] == list(esperada.values())
        assert estado.desenlace or all(esperada[estado.activo(lado).especie] for lado in LADOS)


@pocas
@given(comienzos, semillas)
def test_toda_batalla_termina_y_solo_gana_quien_sigue_en_pie(comienzo, semilla):
    pasos, _ = al_azar(comienzo, semilla)
    final = pasos[-1][0]
    en_pie = [lado for lado in LADOS if final.en_pie(lado)]
    assert len(pasos) - 1 <= 300
    assert en_pie == ([0, 1] if final.desenlace == NULA else [final.desenlace.ganador])


@pocas
@given(comienzos, semillas)
def test_la_misma_semilla_y_las_mismas_elecciones_dan_la_misma_batalla(comienzo, semilla):
    pasos, jugadas = al_azar(comienzo, semilla)
    assert list(reglamentos.repetir(comienzo.instantanea, semilla, jugadas)) == pasos


@settings(max_examples=15)
@given(comienzos, semillas)
def test_lo_guardado_reconstruye_cada_turno_con_la_eleccion_que_esperaba(comienzo, semilla):
    pasos, jugadas = al_azar(comienzo, semilla)
    instantanea = reglamentos.leer_instantanea(registro.escribir_instantanea(comienzo.instantanea))
    assert instantanea == comienzo.instantanea
    guardado = ""
    for estado, sucesos in pasos[:-1][:40]:  # Each rebuild starts over, so the cost is quadratic.
        uno, otro = reglamentos.elecciones_de(jugadas, estado.turno)
        for retenidas in ((None, None), (uno, None), (None, otro)):
            if any(retenidas):
                guardado = registro.anotar(guardado, estado.turno, retenidas)
            esperada = reglamentos.Reconstruccion(estado, sucesos, retenidas)
            assert reglamentos.reconstruir(instantanea, semilla, guardado) == esperada
        guardado = registro.anotar(guardado, estado.turno, (uno, otro))
    assert reglamentos.reconstruir(instantanea, semilla, jugadas).estado == pasos[-1][0]


@pocas
@given(equipos("rojo"), equipos("azul"), tablas, semillas)
def test_recortar_la_tabla_de_tipos_no_cambia_ningun_golpe(uno, otro, tabla, semilla):
    pasos, jugadas = al_azar(empezar(uno, otro, tabla), semilla)
    completa = reglamentos.repetir(registro.Instantanea((uno, otro), tabla), semilla, jugadas)
    assert [sucesos for _, sucesos in completa] == [sucesos for _, sucesos in pasos]


@pocas
@given(comienzos, semillas)
def test_una_vista_nunca_trae_la_banca_ni_los_movimientos_del_rival(comienzo, semilla):
    presentador = Presentador(comienzo.instantanea, ("ana", "luis"))
    for estado, _ in al_azar(comienzo, semilla)[0][:40]:
        for lado in LADOS:
            vista, activo = presentador.vista(estado, 1 - lado), estado.activo(lado)
            texto = json.dumps([vista, presentador.vista_publica(estado)])
            visibles = [p for p in estado.instantanea.equipos[lado] if p.especie in texto]
            assert visibles == [activo]
            assert activo.movimientos[0].nombre not in texto
            assert vista["rival"]["restantes"] == len(estado.en_pie(lado))
            assert vista["rival"]["activo"] == {
                "especie": activo.especie,
                "nivel": activo.nivel,
                "tipos": list(activo.tipos),
                "salud_actual": estado.salud[lado][estado.activos[lado]],
                "salud_maxima": activo.salud_maxima,
            }


@pocas
@given(comienzos, semillas)
def test_cada_golpe_cae_en_el_rango_que_la_vista_anunciaba(comienzo, semilla):
    presentador = Presentador(comienzo.instantanea, ("ana", "luis"))
    pasos, jugadas = al_azar(comienzo, semilla)
    for (antes, _), (_, sucesos) in pairwise(pasos):
        acciones = reglamentos.elecciones_de(jugadas, antes.turno)
        for golpe in (suceso for suceso in sucesos if isinstance(suceso, Ataque)):
            if golpe.objetivo == antes.activo(1 - golpe.lado).especie:
                opciones = presentador.vista(antes, golpe.lado)["opciones"]
                opcion = opciones[acciones[golpe.lado].movimiento]
                assert opcion["dano_minimo"] <= golpe.dano <= opcion["dano_maximo"]
                assert opcion["efectividad"] == golpe.efectividad
