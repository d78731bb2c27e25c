"""The proof, the shipped set and its sentences, with no server."""

import hashlib
import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import orjson
import pytest

from academia import posicion
from academia.problemas import coleccion, revision
from academia.problemas.explicacion import explicar
from academia.problemas.prueba import Prueba, legales
from academia.problemas.ramas import Tramo, curso_de, ramas
from academia.problemas.temario import LECCIONES, TEMAS
from batallas import variantes
from batallas.combate import Combate
from batallas.motor.estado import ATAQUES, Accion, Instantanea
from batallas.tactica.azar import tirar_con
from batallas.tactica.estado import Estado, Marcas
from batallas.tactica.turno import resolver_turno
from benchmarks.problemas import ensayar
from entrenadores.fichas import Efecto, FichaDeMovimiento
from entrenadores.reglas import Ejemplar
from scripts.problemas.__main__ import Generador, buscar

UNO, DOS = ATAQUES[:2]
# With these statistics, 100 of power does from 39 to 46.
GOLPE = FichaDeMovimiento("golpe", "normal", 100)
RAPIDO = FichaDeMovimiento("rapido", "normal", 40, prioridad=1)


@pytest.fixture
def azar(request):
    return Random(request.config.getoption("semilla"))


def duelo(mios, suyos=(GOLPE,), salud=(30, 30), velocidades=(200, 100)):
    uno, otro = (
        (
            Ejemplar(
                n, f"p{n}", ("agua",), "comun", 50, 0, 200, 100, 100, velocidad, juego, None, None
            ),
        )
        for n, (juego, velocidad) in enumerate(zip((mios, suyos), velocidades, strict=True), 1)
    )
    estado = Estado.inicial(Instantanea((uno, otro), {}, 2, "tactica"))
    return estado._replace(salud=((salud[0],), (salud[1],)))


def limites(estado, accion, turnos=4):
    """The floor and the ceiling of the solver's chance."""
    prueba = Prueba(estado)
    raiz = prueba.raiz
    suyo = max(prueba.tras(raiz, 1, (accion, replica), turnos) for replica in raiz.acciones(1))
    return pytest.approx((prueba.con(raiz, 0, accion, turnos), 1 - suyo))


def test_la_precision_la_paralisis_y_el_empate_pesan_lo_que_dicen_las_reglas():
    assert limites(duelo((replace(GOLPE, precision=70),)), UNO) == (0.7, 0.7)
    assert limites(duelo((GOLPE,), velocidades=(100, 100)), UNO) == (0.5, 0.5)
    paralizado = duelo((replace(GOLPE, precision=80),), velocidades=(300, 100))
    paralizado = paralizado._replace(marcas=((Marcas("paralisis"),), (Marcas(),)))
    assert limites(paralizado, UNO) == (0.6, 0.6)


def test_lo_que_depende_del_dado_de_dano_o_pasa_del_horizonte_no_prueba_nada():
    assert limites(duelo((GOLPE,), salud=(30, 39)), UNO) == (1, 1)
    assert limites(duelo((GOLPE,), salud=(30, 40)), UNO) == (0, 1)
    assert limites(duelo((GOLPE,), salud=(30, 47)), UNO) == (0, 0)
    largo = duelo((GOLPE,), salud=(200, 110))
    assert limites(largo, UNO, turnos=2) == (0, 1)
    assert limites(largo, UNO, turnos=3) == (1, 1)


def test_una_jugada_que_pierde_con_una_sola_replica_no_gana():
    prueba = Prueba(duelo((GOLPE, RAPIDO), (GOLPE, RAPIDO), salud=(10, 10)))
    assert (prueba.gana(UNO), prueba.pierde(UNO)) == (None, 1)
    assert (prueba.gana(DOS), prueba.pierde(DOS)) == (1, None)


@pytest.mark.parametrize(
    ("precision", "gana", "pierde"),
    [(90, 1, None), (89, None, None), (61, None, None), (60, None, 1)],
)
def test_los_umbrales_son_el_90_y_el_60(precision, gana, pierde):
    prueba = Prueba(duelo((replace(GOLPE, precision=precision),)))
    assert (prueba.gana(UNO), prueba.pierde(UNO)) == (gana, pierde)


def test_todo_turno_real_cae_en_su_rama_y_tan_a_menudo_como_ella_dice(azar):
    efectos = [
        *((), (Efecto("drenar", cantidad=75),), (Efecto("retroceso", cantidad=33),)),
        *((Efecto("condicion", cual, probabilidad=30),) for cual in ("paralisis", "veneno")),
    ]
    enteros = 0
    for _ in range(120):
        mios, suyos = (
            (replace(GOLPE, precision=azar.choice([70, 100]), efectos=azar.choice(efectos)),)
            for _ in range(2)
        )
        suelo = azar.randint(1, 180), azar.randint(1, 180)
        tope = [salud + azar.randint(0, 20) for salud in suelo]
        estado = duelo(mios, suyos, suelo, (100, azar.choice([90, 100, 110])))
        halladas = list(ramas(Tramo(estado, ((tope[0],), (tope[1],))), (UNO, UNO)))
        previstas, vistas = Counter(), Counter()
        for rama in halladas:
            previstas[rama.curso] += rama.probabilidad
        if sum(previstas.values()) < 0.999:
            continue
        enteros += 1
        for _ in range(150):
            salud = tuple((azar.randint(*par),) for par in zip(suelo, tope, strict=True))
            final, sucesos = resolver_turno(
                estado._replace(salud=salud), (UNO, UNO), tirar_con(azar)
            )
            vistas[curso_de(sucesos)] += 1
            assert any(
                r.curso == curso_de(sucesos)
                and (r.tramo.estado.desenlace, r.tramo.estado.marcas)
                == (final.desenlace, final.marcas)
                and (
                    final.desenlace
                    or all(
                        r.tramo.estado.salud[n] <= final.salud[n] <= r.tramo.tope[n] for n in (0, 1)
                    )
                )
                for r in halladas
            )
        assert all(abs(vistas[curso] / 150 - parte) < 0.24 for curso, parte in previstas.items())
    assert enteros > 40


def test_una_muestra_se_demuestra_otra_vez_y_gana_con_dados_de_verdad(azar):
    muestra = azar.sample(list(coleccion.todos().values()), 30)
    assert [(p.id, reparo) for p in muestra for reparo in revision.reparos(p)] == []
    ensayos = [ensayar(problema, 3, azar) for problema in muestra]
    assert sum(ganadas for ganadas, _ in ensayos) >= 78
    assert sum(perdidas for _, perdidas in ensayos) >= 60


def test_una_respuesta_falsa_una_segunda_buena_o_un_tema_ajeno_no_pasan():
    problema = coleccion.de_la_leccion("prioridad")[0]
    estado = problema.estado
    for accion in legales(estado, 0):
        if accion is not problema.respuesta:
            assert list(revision.reparos(replace(problema, solucion=accion.letra)))
    [reparo] = revision.reparos(replace(problema, tema="curacion"))
    assert "curacion" in reparo
    (propio,), rivales = estado.instantanea.equipos
    veloz = replace(estado.instantanea, equipos=((replace(propio, velocidad=999),), rivales))
    facil = replace(problema, posicion=posicion.escribir(estado._replace(instantanea=veloz)))
    [reparo] = revision.reparos(facil)
    assert "not proved to lose" in reparo


def test_el_conjunto_cumple_sus_cuotas_y_un_gemelo_con_otros_nombres_las_rompe():
    todos = list(coleccion.todos().values())
    assert list(revision.reparos_al_conjunto(todos)) == []
    assert len(TEMAS) >= 6 and len(LECCIONES) >= 8
    original = coleccion.de_la_leccion("tipos")[0]
    (propio,), rivales = original.estado.instantanea.equipos
    movimientos = tuple(replace(m, nombre=f"otro_{m.nombre}") for m in reversed(propio.movimientos))
    propio = replace(propio, especie="otro", movimientos=movimientos)
    instantanea = replace(original.estado.instantanea, equipos=((propio,), rivales))
    escrita = posicion.escribir(original.estado._replace(instantanea=instantanea))
    gemelo = replace(original, id=10**6, leccion=None, posicion=escrita)
    assert list(revision.reparos_al_conjunto([*todos, gemelo])) == ["two differ only in names"]


def test_un_id_publicado_sigue_nombrando_la_misma_posicion():
    publicados = [(n, p.leccion, p.posicion) for n, p in coleccion.todos().items() if n <= 367]
    assert hashlib.sha256(orjson.dumps(publicados)).hexdigest()[:16] == "70834e3e91f685a0"


def test_ningun_problema_del_dia_se_repite_hasta_que_salen_todos():
    dias = [date(2027, 1, 1) + timedelta(days=n) for n in range(len(coleccion.sueltos()))]
    assert len({coleccion.del_dia(dia).id for dia in dias}) == len(dias)


def test_el_generador_anade_problemas_demostrados_tras_los_que_hay(azar):
    todos = list(coleccion.de_la_leccion("tipos"))
    buscar([Generador("prioridad", "prioridad", 2, todos)], azar, 60)
    nuevos = coleccion.leer(coleccion.escribir(todos))[3:]
    assert [problema.id for problema in nuevos] == [4, 5]
    assert [reparo for problema in nuevos for reparo in revision.reparos(problema)] == []


def test_cada_jugada_tiene_una_frase_cuyas_cifras_y_bajas_se_ven_en_el_tablero():
    for problema in coleccion.todos().values():
        for accion in legales(problema.estado, 0):
            frase, pasos = explicar(problema, accion, str), problema.jugar(accion)
            assert frase.endswith(".") and ". " not in frase and len(frase) < 220, frase
            final, equipos = pasos[-1][0], problema.estado.instantanea.equipos
            assert (final.desenlace.ganador == 0) == (accion is problema.respuesta)
            donde = {p.especie: (lado, n) for lado in (0, 1) for n, p in enumerate(equipos[lado])}
            for especie in re.findall(r"debilita a (\w+)", frase):
                lado, puesto = donde[especie]
                assert final.salud[lado][puesto] == 0, frase
            for especie, salud in re.findall(r"deja a (\w+) con (\d+)", frase):
                golpe = next(s for s in pasos[0][1] if getattr(s, "objetivo", "") == especie)
                assert golpe.salud_actual == int(salud), frase


def test_la_frase_da_la_causa_de_cada_error():
    def frases(leccion, puesto):
        problema = coleccion.de_la_leccion(leccion)[puesto]
        return [explicar(problema, a, str.capitalize) for a in legales(problema.estado, 0)]

    assert frases("curacion", 0)[:2] == [
        "Con Terremoto, Aerodactyl deja a Psyduck con 38 de salud, pero Psyduck debilita a "
        "Aerodactyl con Rayo_hielo en ese mismo turno.",
        "Con Respiro, Aerodactyl recupera 115 de salud; así, aguanta dos golpes y debilita a "
        "Psyduck con Terremoto.",
    ]
    assert frases("cambios", 1)[3:5] == [
        "Entra Pidgey, que aguanta Confusion, pero Pidgey cae después, y hacía falta para vencer "
        "a Starmie.",
        "Dejas caer a Machop para guardar a Pidgeotto; así, Pidgey debilita a Starmie con Cornada "
        "y Pidgeotto debilita a Spearow con Pisoton.",
    ]
    for leccion, causa in [
        ("velocidad", "pasa a ser el más veloz"),
        ("prioridad", "antes de que pueda usar"),
        ("precision", "falla (acierta el 50 %"),
        ("retroceso", "por el retroceso"),
        ("condiciones", "ataca y el veneno debilita"),
    ]:
        assert all(causa in " ".join(frases(leccion, puesto)) for puesto in range(3)), leccion


@pytest.mark.parametrize("variante", ["clasica", "tactica", "espejo"])
def test_una_posicion_se_lee_como_se_escribio(catalogo_puro, azar, variante):
    especies = azar.sample(list(catalogo_puro.especies.values()), 6)
    todos = [Ejemplar.de(especie, 20, n) for n, especie in enumerate(especies, 1)]
    combate = Combate(
        variantes.leer(variante).preparar(catalogo_puro, todos[:3], todos[3:], azar), "s"
    )
    while not combate.desenlace:
        escrita = orjson.loads(orjson.dumps(posicion.escribir(combate.estado)))
        assert posicion.leer(escrita) == combate.estado
        for lado in combate.pendientes():
            acciones = [a for a in combate.estado.acciones(lado) if a is not Accion.PASAR]
            combate.elegir(lado, azar.choice(acciones or [Accion.PASAR]))
