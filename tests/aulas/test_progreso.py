"""What each student did in a period, on the teacher's page and in the sheet."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from aulas import temporadas
from batallas.models import Participacion
from duelos.models import Partida
from entrenadores import cuentas, monedero
from entrenadores.hechos import Duelo, Laberinto, Leccion, Problema, Ruta, Taller, Visita
from entrenadores.models import Hecho, Logro
from nucleo.errores import ErrorDeJuego
from tests.apoyo.archivos import crear_resultado
from tests.aulas.test_curso import filas_de
from tests.aulas.test_tareas import (  # noqa: F401
    OTRA,
    OTRO_TEMA,
    TEMA,
    UNA,
    hacer,
    hoja,
    olga,
    practicar,
    reloj,
)

# ruff: noqa: F811


def cifras(fila):
    """The progress columns that are not zero."""
    columnas = list(fila)[list(fila).index("ultima_visita") :]
    return {columna: fila[columna] for columna in columnas if fila[columna] not in ("0", "")}


def en_la_pagina(docente, alumno, consulta=""):
    fila = re.search(
        f'(?s)<tr id="alumno-{alumno.pk}">.*?</tr>', docente.ver(f"progreso/{consulta}")
    )
    return " ".join(strip_tags(fila[0].replace("<", " <")).split())


def test_se_distingue_quien_gano_quien_perdio_quien_solo_entro_y_quien_nunca(marta, olga):
    raul, zoe, leo = (marta.alumno(usuario) for usuario in ("raul", "zoe", "leo"))
    hoy = timezone.localdate()
    practicar(olga, "facil"), practicar(olga, "facil", gana=False), practicar(olga, "dificil")
    practicar(olga, "normal", proposito="ruta"), practicar(raul, "normal", gana=False)
    crear_resultado(raul.entrenador, olga.entrenador)
    crear_resultado(olga.entrenador, raul.entrenador, anulada=True)
    Participacion.objects.update(fecha=timezone.now())
    hacer(
        olga, Problema("1", TEMA, True), Problema("2", TEMA, False), Problema("3", OTRO_TEMA, True)
    )
    hacer(olga, Leccion(UNA), Ruta(hoy, 1), Ruta(hoy, 2), Taller("1", True), Duelo("plaza", False))
    hacer(olga, Laberinto("a", False), Laberinto("a", True), Laberinto("b", False))
    hacer(olga, Leccion(OTRA, terminada=False)), hacer(zoe, Visita())

    filas, visita = hoja(marta), {"ultima_visita": "2026-03-02 10:00"}
    assert cifras(filas["olga"]) == visita | {
        "actividad": "sí",
        "batallas_jugadas": "1",
        "practicas_facil_ganadas": "1",
        "practicas_facil_jugadas": "2",
        "practicas_dificil_ganadas": "1",
        "practicas_dificil_jugadas": "1",
        "problemas_resueltos": "2",
        "problemas_intentados": "3",
        f"problemas_{TEMA}_resueltos": "1",
        f"problemas_{TEMA}_intentados": "2",
        f"problemas_{OTRO_TEMA}_resueltos": "1",
        f"problemas_{OTRO_TEMA}_intentados": "1",
        "lecciones": "1",
        "rutas": "1",
        "ruta_mejor_etapa": "2",
        "laberintos_escapados": "1",
        "laberintos_intentados": "2",
        "duelos_intentados": "1",
        "taller_superados": "1",
        "taller_intentados": "1",
    }
    assert cifras(filas["zoe"]) == visita | {"actividad": "no"}
    assert cifras(filas["leo"]) == {"actividad": "no"}
    assert [en_la_pagina(marta, uno) for uno in (olga, raul, zoe, leo)] == [
        "Olga Sanz olga 2 mar, 10:00 0/1 1/2 · 1/1 2/3 1/2 1 máx. 2 1/2 0/1 1/1",
        "raul 2 mar, 10:00 1/1 · 0/1 · · · · · · ·",
        "zoe 2 mar, 10:00 Entró y no hizo nada",
        "leo Nunca No entró",
    ]
    assert "2 de 4 no han hecho nada" in marta.ver("progreso/")


def test_un_periodo_son_dias_enteros_del_servidor_y_una_temporada_tiene_el_suyo(
    marta, olga, reloj, orden, tmp_path
):
    for numero, momento in enumerate(("02T23:59:59", "03T00:00:00", "03T23:59:59", "04T00:00:00")):
        reloj.move_to(f"2026-03-{momento}-05:00")
        hacer(olga, Problema(str(numero), TEMA, True)), practicar(olga, "facil")
        if numero == 0:
            reloj.shift(0.5), temporadas.cerrar(None, marta.grupo, "Primera")
    marta.force_login(marta.cuenta)

    def resumen(fila):
        return fila["problemas_resueltos"], fila["practicas_facil_ganadas"], fila["ultima_visita"]

    def de_la_orden(*opciones):
        orden("resultados", tmp_path / "r.csv", "--grupo", marta.grupo, *opciones)
        return resumen(*filas_de((tmp_path / "r.csv").read_bytes()))

    el_tres = ("2", "2", "2026-03-03 23:59")
    assert resumen(hoja(marta, "?desde=2026-03-03&hasta=2026-03-03")["olga"]) == el_tres
    assert de_la_orden("--desde", "2026-03-03", "--hasta", "2026-03-03") == el_tres
    assert de_la_orden("--temporada", "Primera") == ("1", "1", "2026-03-02 23:59")
    assert de_la_orden() == ("3", "3", "2026-03-04 00:00")
    assert resumen(hoja(marta, "?desde=")["olga"])[0] == "4"
    assert en_la_pagina(marta, olga, "?desde=2026-03-05").endswith("4 mar, 00:00 No entró")

    assert "año, mes y día" in marta.ver("progreso/?desde=03/04/2026")
    assert "año, mes y día" in marta.ver("progreso/?hasta=9999-12-31")
    assert "termina antes de empezar" in marta.ver("progreso/?desde=2026-03-05&hasta=2026-03-04")
    with pytest.raises(ErrorDeJuego, match="año, mes y día"):
        de_la_orden("--desde", "ayer")


def test_entrar_y_reanudar_son_visitas_y_mil_seguidas_son_una(olga, reloj):
    credencial = cuentas.comprobar("olga", "1234", "127.0.0.1")
    token = cuentas.entrar(credencial, de_consola=True).token
    for segundos in (1, 890, 10, 1):
        reloj.shift(segundos), cuentas.reanudar(token)
    assert [f"{h.fecha:%M:%S}" for h in Hecho.objects.order_by("fecha")] == ["00:00", "15:01"]


def test_las_consultas_no_crecen_con_el_grupo(marta, olga):
    marta.hacer("tareas/poner", clase="problemas", cuantos=2, vence="2026-03-04T23:59")

    def consultas():
        with CaptureQueriesContext(connection) as hechas:
            marta.ver("progreso/"), marta.ver("tareas/"), hoja(marta)
        return len(hechas)

    hacer(olga, Problema("1", TEMA, True)), consultas()
    con_una = consultas()
    for numero in range(5):
        hacer(marta.alumno(f"koala{numero}"), Problema("1", TEMA, True))
    assert consultas() == con_una


def test_al_actualizar_cuenta_lo_que_ya_se_sabia(marta, olga):
    ahora, cuenta = timezone.now(), olga.entrenador
    cuenta.accesos.create(resumen="r", de_consola=True, creado=ahora)
    finales = [
        {"estado": e, "fecha": ahora.isoformat()} for e in ("abandonada", "ganada", "ganada")
    ]
    for clave, datos in (("cueva", {"partidas": finales}), ("rota", {"partidas": [7]})):
        Logro.objects.create(
            entrenador=cuenta, juego="laberintos_partidas", clave=clave, datos=datos
        )
    monedero.premiar_una_vez(cuenta.pk, "duelos", "plaza", 50)
    for etapa, estado in (("puerto", "victoria"), ("torre", "derrota")):
        duelo = {"etapa": etapa, "duelo": {"estado": estado}, "abierta": False}
        Partida.objects.create(entrenador=cuenta, inicio=ahora, **duelo)

    import_module("aulas.migrations.0011_lo_ya_hecho").anotar(apps, None)

    assert cifras(hoja(marta)["olga"]) == {
        "ultima_visita": "2026-03-02 10:00",
        "actividad": "sí",
        "laberintos_escapados": "1",
        "laberintos_intentados": "1",
        "duelos_ganados": "2",
        "duelos_intentados": "3",
    }
