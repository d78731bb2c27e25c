"""The pairing and standings rules, on paper."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.torneos.mesa import HORA, con_plaza, jugar, nuevo, resultados
from torneos.reglas import continuo, eliminatoria, suizo
from torneos.reglas.clasificacion import clasificar
from torneos.reglas.cuadro import Cruce, Estado, Fase, Plaza, Sistema, rondas_para

semillas = st.integers(0, 2**32)


def al_azar(azar, nulas=0.1):
    return lambda *par: None if azar.random() < nulas else azar.choice(par)


def todas_las_formas(jugadores):
    """Every way to pair an even number."""
    if not jugadores:
        yield []
        return
    uno, *resto = jugadores
    for otro in resto:
        for demas in todas_las_formas([j for j in resto if j != otro]):
            yield [(uno, otro), *demas]


def orden(cuadro):
    return [fila.jugador for fila in clasificar(cuadro)]


def podio(cuadro):
    return [f.jugador for f in clasificar(replace(cuadro, estado=Estado.TERMINADO)) if f.podio]


def sentados(parejas):
    return sorted(j for _, *par in parejas for j in par if j)


@settings(max_examples=60)
@given(st.integers(2, 9), semillas)
def test_cada_ronda_suiza_es_la_mejor_de_todas_las_posibles(cuantos, semilla):
    azar, cuadro = Random(semilla), nuevo(cuantos)
    for _ in range(cuantos):
        cuadro = con_plaza(cuadro, azar.randint(1, cuantos), azar.choice([*Plaza][:2]))
        activos = [j for j in orden(cuadro) if j in cuadro.activos]
        if len(activos) < 2:
            return
        descansos = Counter(c.uno for c in cuadro.cruces if c.otro is None)

        invictos = {j for j in activos if cuadro.puntos[j] == cuadro.ronda > 0}
        alturas = {f.jugador: (f.puntos, f.desempate) for f in clasificar(cuadro)}

        def defectos(pares, cuadro=cuadro, descansos=descansos, dos=invictos, alturas=alturas):
            libres = [uno for uno, otro in pares if otro is None]
            juegan = [par for par in pares if par[1]]
            return (
                sum(cuadro.rivales_de(uno).count(otro) ** 2 for uno, otro in juegan),
                len(dos) == 2 and dos not in [{*par} for par in juegan],
                [(descansos[j], alturas[j]) for j in libres],
                sum((cuadro.puntos[uno] - cuadro.puntos[otro]) ** 2 for uno, otro in juegan),
            )

        parejas = suizo.emparejar(cuadro)

        assert sentados(parejas) == sorted(activos)
        posibles = [*todas_las_formas(activos + [None] * (len(activos) % 2))]
        elegidas = [par[1:] for par in parejas]
        assert defectos(elegidas)[:3] == min(map(defectos, posibles))[:3]
        con_ese_descanso = [p for p in posibles if elegidas[-1][1] or elegidas[-1] in p]
        assert defectos(elegidas) == min(map(defectos, con_ese_descanso))
        cuadro = jugar(cuadro, parejas, al_azar(azar))


def test_nadie_repite_aunque_emparejar_de_arriba_abajo_lo_exigiria():
    cuadro = resultados(nuevo(6), [(1, 4), (2, 3), (5, 6)], [(1, 5), (2, 6), (3, 4)])
    cuadro = resultados(cuadro, [(1, 6), (2, 4), (3, 5)])

    parejas = suizo.emparejar(cuadro)

    assert [otro in cuadro.rivales_de(uno) for _, uno, otro in parejas] == [False] * 3


def test_descansa_el_ultimo_de_los_que_no_han_descansado():
    cuadro = nuevo(5)
    for _ in range(3):
        sin_descanso = [j for j in orden(cuadro) if all(c.otro for c in cuadro.cruces_de[j])]
        parejas = suizo.emparejar(cuadro)
        assert parejas[-1][1:] == (sin_descanso[-1], None)
        cuadro = jugar(cuadro, parejas)


def test_la_primera_ronda_enfrenta_a_la_mitad_de_arriba_con_la_de_abajo():
    assert [par[1:] for par in suizo.emparejar(nuevo(8))] == [(1, 5), (2, 6), (3, 7), (4, 8)]


@settings(max_examples=15)
@given(st.integers(2, 70), semillas)
def test_las_rondas_de_serie_dejan_como_mucho_un_invicto_y_nadie_repite(cuantos, semilla):
    cuadro, gana = nuevo(cuantos), al_azar(Random(semilla), nulas=0)
    for _ in range(rondas_para(cuantos)):
        cuadro = jugar(cuadro, suizo.emparejar(cuadro), gana)

    assert list(cuadro.puntos.values()).count(cuadro.ronda) <= 1
    assert all(len(set(r := cuadro.rivales_de(j))) == len(r) for j in cuadro.jugadores)


def test_se_empareja_el_maximo_de_jugadores():
    cuadro, gana = nuevo(256), al_azar(Random(1), nulas=0)
    for _ in range(3):
        parejas = suizo.emparejar(cuadro)
        assert sentados(parejas) == list(range(1, 257))
        assert all(cuadro.puntos[uno] == cuadro.puntos[otro] for _, uno, otro in parejas)
        cuadro = jugar(cuadro, parejas, gana)


def test_desempatan_los_puntos_de_los_rivales_y_luego_la_batalla_entre_ellos():
    por_rivales = resultados(nuevo(6), [(6, 5), (1, 2), (4, 3)], [(5, 3), (4, 2)])
    entre_ellos = resultados(nuevo(4), [(2, 1), (3, 4)], [(3, 2), (1, 4)], [(1, 3), (2, 4)])
    directo = resultados(nuevo(4), [(2, 1), (4, 3)], [(2, 3), (1, 4)], [(4, 2), (1, 3)])
    dos = resultados(nuevo(4), [(2, 1), (4, 3)], [(2, 4), (1, 3)], [(3, 2), (1, 4)])

    assert orden(por_rivales)[:4] == [4, 6, 5, 1]
    assert orden(entre_ellos) == [1, 2, 3, 4], "Three in a circle go by seed"
    assert orden(directo) == [1, 2, 4, 3]
    assert orden(dos) == [2, 1, 4, 3]


def test_un_expulsado_cierra_la_clasificacion_y_sin_puntos_no_hay_podio():
    cuadro = con_plaza(resultados(nuevo(3), [(1, 2)]), 1, Plaza.EXPULSADO)

    assert orden(cuadro) == [2, 3, 1]
    assert podio(cuadro) == [2], "The third never played"
    assert podio(nuevo(3)) == []


@settings(max_examples=30)
@given(st.integers(2, 70))
def test_en_la_eliminatoria_descansan_los_mejores_y_los_dos_primeros_se_ven_en_la_final(cuantos):
    cuadro, rondas = nuevo(cuantos, Sistema.ELIMINATORIA), rondas_para(cuantos)
    for _ in range(rondas):
        cuadro = jugar(cuadro, eliminatoria.emparejar(cuadro))

    descansan = sorted(c.uno for c in cuadro.cruces if c.otro is None)
    assert descansan == list(range(1, 2**rondas - cuantos + 1))
    assert [cruce.jugadores for cruce in cuadro.ultima_ronda] == [(1, 2)]
    assert orden(cuadro)[:2] == [1, 2]


@settings(max_examples=40)
@given(st.integers(2, 40), semillas)
def test_en_la_eliminatoria_solo_sigue_quien_gana_y_por_su_rama(cuantos, semilla):
    cuadro, gana = nuevo(cuantos, Sistema.ELIMINATORIA), al_azar(Random(semilla), nulas=0.2)
    cuadro = jugar(cuadro, eliminatoria.emparejar(cuadro), gana)
    while len(eliminatoria.siguen(cuadro)) > 1:
        ramas = {c.ganador: c.mesa // 2 for c in cuadro.ultima_ronda if c.ganador}
        parejas = eliminatoria.emparejar(cuadro)
        assert {j: mesa for mesa, *par in parejas for j in par if j} == ramas
        cuadro = jugar(cuadro, parejas, gana)

    assert cuadro.ronda <= rondas_para(cuantos)
    assert list(eliminatoria.siguen(cuadro).values()) in ([], orden(cuadro)[:1])


@settings(max_examples=40)
@given(st.integers(2, 30), semillas)
def test_en_continuo_juegan_todos_los_libres_y_nadie_repite_si_hay_otro(cuantos, semilla):
    azar, cuadro = Random(semilla), nuevo(cuantos, Sistema.CONTINUO)
    for minuto in range(8):
        libres = azar.sample(cuadro.activos, azar.randint(0, cuantos))
        ahora = HORA + timedelta(minutes=minuto)

        parejas = continuo.emparejar(cuadro, libres, ahora)

        assert len(set(sentados(parejas)) & set(libres)) == len(libres) // 2 * 2 or len(libres) == 4
        ultimo = {j: cuadro.rivales_de(j)[-1:] for j in libres}
        repiten = [1 for _, uno, otro in parejas if (ultimo[uno], ultimo[otro]) == ([otro], [uno])]
        assert not repiten or len(libres) == 2
        cuadro = jugar(cuadro, parejas, al_azar(azar), ahora)


def test_en_continuo_se_busca_a_alguien_cercano_en_puntos_y_espera_el_ultimo_en_llegar():
    cuadro = resultados(nuevo(6, Sistema.CONTINUO), [(1, 2), (3, 4)])
    cuadro = jugar(cuadro, [(2, 5, 6)], cuando=HORA + timedelta(seconds=5))

    parejas = continuo.emparejar(cuadro, [1, 2, 3, 4, 5], HORA + timedelta(seconds=5))

    assert [par[1:] for par in parejas] == [(1, 3), (2, 4)]


def test_en_continuo_dos_que_acaban_juntos_esperan_a_otro_rival_y_no_se_ven_tres_veces():
    solos = resultados(nuevo(4, Sistema.CONTINUO, pausa=15), [(1, 2)])
    jugando = Cruce(2, 1, 1, 3, 4, Fase.JUGANDO, HORA)
    cuadro = replace(solos, cruces=(*solos.cruces, jugando))

    assert continuo.emparejar(cuadro, [1, 2], HORA + timedelta(seconds=44.9)) == []
    assert continuo.emparejar(cuadro, [1, 2], HORA + timedelta(seconds=45))
    dos_veces = resultados(cuadro, [(1, 2)])
    assert continuo.emparejar(dos_veces, [1, 2], HORA + timedelta(hours=1)) == []
    assert continuo.emparejar(solos, [1, 2], HORA)
