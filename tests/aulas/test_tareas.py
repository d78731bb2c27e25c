"""Homework: what counts, when it is late, what it pays, and how it outlasts changes."""

import csv
import io
import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone
from django.utils.html import strip_tags

from academia.problemas.temario import LECCIONES, TEMAS
from aulas import grupos, temporadas
from aulas.models import Acto, Alumno, Grupo, Tarea, Temporada
from aulas.tareas import cuadro, gestion
from batallas.models import PRACTICA, Batalla, Resultado
from entrenadores import hechos, monedero
from entrenadores.hechos import Entrega, Laberinto, Leccion, PracticaGanada, Problema, Ruta
from entrenadores.models import Apunte, Hecho, Logro
from laberintos.models import Laberinto as Plano
from nucleo.models import EstadoDeArchivo
from nucleo.web.formularios import REPETIDO
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.pintores import tareas as pintores
from tests.apoyo.archivos import aceptado, crear_entrenador, exportado, libro_cuadra, rechazado
from tests.apoyo.cluster import jugar_hasta_el_fin
from tests.aulas.test_curso import filas_de

UNA, OTRA, *_ = LECCIONES
TEMA, OTRO_TEMA, *_ = TEMAS
DIA = timedelta(days=1)


@pytest.fixture
def reloj(settings):
    """10:00 on a Monday, where the server's midnight is not UTC's."""
    settings.TIME_ZONE = "America/Bogota"
    with time_machine.travel("2026-03-02T15:00:00+00:00", tick=False) as viaje:
        yield viaje


@pytest.fixture
def olga(reloj, marta):
    return marta.alumno("olga", "Olga Sanz")


@pytest.fixture
def cueva(db):
    return Plano.objects.create(clave="cueva", nombre="La cueva", publicado=True, contenido={})


def poner(docente, clase, vence="2026-03-04T23:59", premio=50, **campos):
    dicho = docente.hacer("tareas/poner", clase=clase, vence=vence, premio=premio, **campos)
    assert dicho.startswith("Tarea puesta"), dicho
    return Tarea.objects.latest("pk")


def editar(docente, tarea, vence="2026-03-04T23:59", premio=50, **campos):
    docente.force_login(docente.cuenta)
    return docente.hacer(f"tareas/{tarea.pk}/editar", vence=vence, premio=premio, **campos)


def hacer(alumno, *sucesos):
    for suceso in sucesos:
        hechos.anotar(alumno.pk, suceso)


def como_va(alumno):
    return [(tarea["estado"], tarea["avance"]) for tarea in cuadro.del_alumno(alumno.pk)]


def premios(alumno):
    suyos = Apunte.objects.filter(entrenador=alumno.pk, motivo="tarea").order_by("pk")
    return list(suyos.values_list("cantidad", flat=True))


def hoja(docente, consulta=""):
    texto = docente.get(docente.ruta(f"resultados.csv{consulta}")).content.decode("utf-8-sig")
    return {fila["usuario"]: fila for fila in csv.DictReader(io.StringIO(texto))}


def practicar(alumno, bot, gana=True, variante="clasica", proposito=PRACTICA):
    """A battle that is already in the history."""
    nombres = {"jugador1": str(alumno), "jugador2": f"bot:{bot}"}
    batalla = Batalla.objects.create(**nombres, bot=bot, proposito=proposito, variante=variante)
    batalla.participaciones.create(entrenador_id=alumno.pk, lado=0, fecha=timezone.now())
    ganador = nombres["jugador1" if gana else "jugador2"]
    Resultado.objects.create(
        batalla=batalla, ganador=ganador, motivo="victoria", duracion=1, turnos=1
    )


def test_cada_clase_se_cumple_solo_con_lo_que_pide_y_paga_una_vez(marta, olga, cueva):
    hoy = timezone.localdate()
    entrega = poner(marta, "bot")
    casos = [
        (entrega, [Entrega("otra")], Entrega(entrega.clave), None),
        (
            poner(marta, "lecciones", lecciones=[OTRA, UNA]),
            [Leccion(UNA), Leccion(UNA), Leccion("otra")],
            Leccion(OTRA),
            f"aprender {OTRA}",
        ),
        (
            poner(marta, "problemas", tema=TEMA, cuantos=2),
            [Problema("1", TEMA, True), Problema("2", TEMA, False), Problema("3", OTRO_TEMA, True)],
            Problema("4", TEMA, True),
            f"problema tema={TEMA}",
        ),
        (
            poner(marta, "practica", bot="normal", variante="espejo"),
            [PracticaGanada("facil", "espejo"), PracticaGanada("normal", "clasica")],
            PracticaGanada("normal", "espejo"),
            "practicar normal variante=espejo",
        ),
        (poner(marta, "ruta", etapas=2), [Ruta(hoy, 1), Ruta(hoy, 1)], Ruta(hoy, 2), "ruta"),
        (
            poner(marta, "laberinto", laberinto="cueva"),
            [Laberinto("cueva", False), Laberinto("otro", True)],
            Laberinto("cueva", True),
            f"laberinto jugar {cueva.pk}",
        ),
    ]
    assert {tarea.clase for tarea, *_ in casos} == set(Tarea.Clase)

    def suya(tarea):
        (una,) = (t for t in cuadro.del_alumno(olga.pk) if t["id_tarea"] == tarea.pk)
        return una["estado"], una["avance"], una["orden"]

    for hechas, (tarea, no_bastan, basta, orden) in enumerate(casos, 1):
        hacer(olga, *no_bastan)
        assert suya(tarea) == ("pendiente", tarea.meta - 1, orden)
        hacer(olga, basta, basta)
        assert suya(tarea) == ("hecha", tarea.meta, None) and premios(olga) == [50] * hechas
    assert libro_cuadra() and hoja(marta)["olga"]["tareas_a_tiempo"] == "6"


def test_un_problema_cuenta_una_vez_y_no_el_dia_en_que_se_vio_su_respuesta(marta, olga, reloj):
    poner(marta, "problemas", cuantos=3)
    fallado, acertado = Problema("1", TEMA, False), Problema("2", TEMA, True)
    hacer(olga, fallado, Problema("1", TEMA, True), acertado, acertado)
    reloj.move_to("2026-03-02T23:59:00-05:00")
    hacer(olga, Problema("1", TEMA, True))
    assert como_va(olga) == [("pendiente", 1)] and Hecho.objects.count() == 2

    reloj.shift(60)
    hacer(olga, Problema("1", TEMA, True), acertado)
    assert como_va(olga) == [("pendiente", 2)]


def test_de_antes_de_ponerla_cuentan_lecciones_y_laberintos_y_del_resto_solo_ese_dia(
    marta, olga, cueva, reloj
):
    def hacerlo_todo(alumno):
        hoy = timezone.localdate()
        hacer(alumno, Leccion(UNA), Problema("1", TEMA, True), Ruta(hoy, 3))
        practicar(alumno, "facil")

    raul, zoe = marta.alumno("raul"), marta.alumno("zoe")
    reloj.move_to("2026-03-02T23:59:00-05:00")
    hacerlo_todo(olga), hacer(olga, Laberinto("cueva", True))
    reloj.shift(120)
    hacerlo_todo(raul), monedero.premiar_una_vez(raul.pk, "laberintos", "cueva", 100)
    practicar(zoe, "facil", gana=False), practicar(zoe, "facil", proposito="ruta")
    reloj.shift(3600), marta.force_login(marta.cuenta)
    poner(marta, "lecciones", lecciones=UNA, premio=1)
    poner(marta, "laberinto", laberinto="cueva", premio=2)
    poner(marta, "problemas", cuantos=1, premio=3), poner(marta, "ruta", etapas=2, premio=4)
    poner(marta, "practica", bot="facil", variante="clasica", premio=5)
    assert [premios(alumno) for alumno in (olga, raul, zoe)] == [[1, 2], [1, 2, 3, 4, 5], []]


def test_lo_tardio_consta_como_tarde_y_un_plazo_nuevo_lo_juzga_de_nuevo(marta, olga, reloj):
    raul, zoe = marta.alumno("raul"), marta.alumno("zoe")
    tarea = poner(marta, "lecciones", "2026-03-02T23:59", lecciones=UNA, titulo="=Tipos")
    assert cuadro.del_alumno(olga.pk)[0]["vence"] == "2026-03-02T23:59:00-05:00"
    reloj.move_to("2026-03-02T23:59:00-05:00"), hacer(olga, Leccion(UNA))
    reloj.shift(61), hacer(raul, Leccion(UNA)), marta.force_login(marta.cuenta)

    def estados():
        return [hoja(marta)[str(uno)][f"tarea_{tarea.pk}_tipos"] for uno in (olga, raul, zoe)]

    assert estados() == ["hecha", "tarde", "vencida"]
    assert {"Hecha", "Tarde", "Sin"} <= set(
        strip_tags(marta.ver("tareas/").replace("<", " <")).split()
    )
    assert "2 de 3" in marta.ver(f"tareas/{tarea.pk}/")
    editar(marta, tarea, lecciones=UNA, titulo="=Tipos")
    assert estados() == ["hecha", "hecha", "pendiente"]
    editar(marta, tarea, "2026-03-02T12:00", lecciones=UNA, titulo="=Tipos")
    assert estados() == ["tarde", "tarde", "vencida"] and premios(olga) == premios(raul) == [50]


def test_cambiar_la_meta_o_el_premio_no_quita_nada_ni_paga_dos_veces(marta, olga):
    raul = marta.alumno("raul")
    tarea = poner(marta, "problemas", cuantos=2, premio="")
    hacer(olga, Problema("1", TEMA, True), Problema("2", TEMA, True))
    hacer(raul, Problema("1", TEMA, True))
    assert 'name="titulo" maxlength="80" value=""' in marta.ver(f"tareas/{tarea.pk}/")

    editar(marta, tarea, cuantos=5, premio=30)
    assert como_va(olga) + como_va(raul) == [("hecha", 5), ("pendiente", 1)]
    editar(marta, tarea, cuantos=1, premio=70)
    assert (premios(olga), premios(raul)) == ([30], [70])
    assert Tarea.objects.get().titulo == "Resuelve 1 problema"

    assert "Nadie pierde" in marta.hacer(f"tareas/{tarea.pk}/quitar")
    assert como_va(olga) == [] and premios(olga) == [30]
    assert "alguien la quitó" in editar(marta, tarea, cuantos=1)


def test_quien_llega_tarde_al_grupo_solo_debe_lo_que_no_ha_vencido(marta, pablo, olga, reloj):
    vieja = poner(pablo, "lecciones", "2026-03-02T12:00", lecciones=UNA, premio=1)
    abierta = poner(pablo, "lecciones", lecciones=UNA, premio=2)
    poner(marta, "lecciones", lecciones=UNA, premio=3), poner(marta, "ruta", etapas=1, premio=4)
    nueva = crear_entrenador("nueva")
    hacer(olga, Leccion(UNA)), hacer(nueva, Leccion(UNA))
    reloj.shift(3 * 3600)

    marta.hacer("mover", alumnos=olga.pk, codigo=pablo.grupo.codigo)
    grupos.unirse(nueva, pablo.grupo)
    reloj.shift(DIA), pablo.force_login(pablo.cuenta)
    hacer(olga, Leccion(UNA), Ruta(timezone.localdate(), 1))
    assert (premios(olga), premios(nueva)) == ([3, 2], [2])
    assert [tarea["id_tarea"] for tarea in cuadro.del_alumno(olga.pk)] == [abierta.pk]
    fila = hoja(pablo)["olga"]
    assert [fila[f"avance_tarea_{tarea.pk}"] for tarea in (vieja, abierta)] == ["", "1"]
    assert (fila["tareas_a_tiempo"], fila["tareas_vencidas"]) == ("2", "0")
    assert sum(columna.startswith("tarea_") for columna in fila) == 2


def test_nadie_debe_un_laberinto_mientras_falta_y_quien_escapo_lo_conserva(marta, olga, cueva):
    raul = marta.alumno("raul")
    tarea = poner(marta, "laberinto", laberinto="cueva")
    hacer(olga, Laberinto("cueva", True))
    cueva.delete()

    assert (como_va(olga), como_va(raul)) == ([("hecha", 1)], [])
    assert "ya no está publicado" in marta.ver("tareas/") + marta.ver(f"tareas/{tarea.pk}/")
    assert editar(marta, tarea, laberinto="cueva") == "Tarea guardada."
    Plano.objects.create(clave="cueva", nombre="Otra vez", publicado=True, contenido={})
    assert como_va(raul) == [("pendiente", 0)]


def test_una_tarea_mal_pedida_dice_su_causa_y_no_se_pone(marta, olga, monkeypatch):
    buena = {"clase": "problemas", "cuantos": "3", "vence": "2026-03-04T23:59"}
    for cambios, causa in (
        ({"clase": "dormir"}, "«dormir» no vale como clase de tarea"),
        ({"vence": "2026-03-02T09:59"}, "en el servidor son las 10:00 del 02/03/2026"),
        ({"vence": ""}, "Escribe el día y la hora"),
        ({"vence": "9999-12-31T23:59"}, "menos de dos años"),
        ({"vence": "0001-01-01T00:00"}, "menos de dos años"),
        ({"premio": "-1"}, "de 0 a 10000"),
        ({"titulo": "x" * 81}, "de 0 a 80 caracteres"),
        ({"cuantos": "muchos"}, "de 1 a 100"),
        ({"cuantos": "100", "tema": TEMA}, "Pide como mucho"),
        ({"tema": "cocina"}, "no vale como tema"),
        ({"clase": "lecciones", "lecciones": "ninguna"}, "Marca una o más"),
        ({"clase": "practica", "bot": "facil", "variante": "rara"}, "no vale como variante"),
        ({"clase": "ruta", "etapas": "8"}, "de 1 a 7"),
        ({"clase": "laberinto", "laberinto": "nada"}, "no está publicado"),
    ):
        assert causa in marta.hacer("tareas/poner", **buena | cambios)
    monkeypatch.setattr(gestion, "POR_GRUPO", 0)
    assert "quita alguna" in marta.hacer("tareas/poner", **buena) and not Tarea.objects.exists()


def test_volver_atras_y_corregir_no_pone_otra_tarea_ni_da_otro_regalo(marta, pablo, olga):
    raul, ajeno = marta.alumno("raul"), pablo.alumno("ajeno")
    tarea = {"clase": "ruta", "etapas": 2, "vence": "2026-03-04T23:59", "unica": "t"}
    marta.hacer("tareas/poner", **tarea)
    assert marta.hacer("tareas/poner", **tarea, premio=9) == REPETIDO
    assert "a cada uno de los 2" in marta.hacer(
        "regalar", alumnos=[olga.pk, raul.pk], monedas=25, unica="r"
    )
    assert marta.hacer("regalar", alumnos=olga.pk, monedas=30, unica="r") == REPETIDO
    assert Acto.objects.latest("pk").texto == "Regaló 25 monedas a todo el grupo."
    marta.hacer("regalar", alumnos=raul.pk, monedas=1)
    assert "ya no está en este grupo" in marta.hacer("regalar", alumnos=ajeno.pk, monedas=5)
    assert "de 1 a 10000" in marta.hacer("regalar", alumnos=olga.pk, monedas=-5)

    assert [monedero.saldo(uno.pk) for uno in (olga, raul, ajeno)] == [125, 126, 100]
    assert Tarea.objects.count() == 1 and libro_cuadra()


def test_a_quien_se_saca_por_error_se_le_readmite_con_todo_lo_que_hizo(marta, olga, carpeta):
    poner(marta, "lecciones", lecciones=UNA, titulo="La que pidió Olga Sanz")
    poner(marta, "problemas", cuantos=2, premio=7)
    hacer(olga, Leccion(UNA), Problema("1", TEMA, True)), carpeta.sincronizar()

    marta.hacer("sacar", alumnos=olga.pk), carpeta.sincronizar()
    assert hoja(marta) == {} and como_va(olga) == []
    for archivo in ("aulas.dat", "trainers.dat", "progreso.log"):
        assert "Sanz" not in (carpeta / archivo).read_text()

    marta.hacer(f"alumnos/{olga.pk}/readmitir")
    assert como_va(olga) == [("pendiente", 1), ("hecha", 1)]
    hacer(olga, Leccion(UNA), Problema("2", TEMA, True))
    assert premios(olga) == [50, 7]


def test_la_hoja_de_una_temporada_cerrada_no_sigue_a_quien_se_va_ni_olvida_lo_que_debia(
    marta, pablo, olga, reloj, carpeta
):
    def cerrada(consulta=""):
        ruta = f"temporadas/{Temporada.objects.get().pk}.csv{consulta}"
        return {f["usuario"]: f for f in filas_de(marta.get(marta.ruta(ruta)).content)}

    raul = marta.alumno("raul")
    poner(marta, "lecciones", "2026-03-02T11:00", lecciones=UNA)
    poner(marta, "problemas", "2026-03-02T11:00", cuantos=2), poner(pablo, "ruta", etapas=1)
    hacer(olga, Problema("1", TEMA, True)), hacer(raul, Leccion(UNA))
    reloj.shift(2 * 3600)
    zoe = marta.alumno("zoe")
    temporadas.cerrar(None, marta.grupo, "Primera"), reloj.shift(60)
    antes = cerrada()
    assert [antes[u]["tareas_vencidas"] for u in ("olga", "raul", "zoe")] == ["2", "1", "0"]

    marta.hacer("mover", alumnos=[olga.pk, zoe.pk], codigo=pablo.grupo.codigo)
    marta.hacer("sacar", alumnos=raul.pk)
    hacer(olga, Problema("2", TEMA, True), Ruta(timezone.localdate(), 1)), practicar(olga, "facil")
    assert cerrada() == cerrada("?desde=") == cerrada("?hasta=2027-01-01") == antes

    carpeta.sincronizar()
    documento = carpeta.leer("aulas.dat")
    Temporada.objects.all().delete(), aceptado(documento)
    assert cerrada() == antes


def test_los_archivos_devuelven_tareas_y_progreso_sin_pagar_de_nuevo(marta, olga, carpeta, reloj):
    raul = marta.alumno("raul")
    poner(marta, "bot").delete()
    poner(marta, "lecciones", "2026-03-02T12:00", lecciones=UNA)
    poner(marta, "problemas", cuantos=2, tema=TEMA, premio=7)
    hacer(olga, Leccion(UNA), Problema("1", TEMA, True)), practicar(olga, "facil")
    reloj.shift(3 * 3600), marta.alumno("zoe"), carpeta.sincronizar()
    inodo = (carpeta / "progreso.log").stat().st_ino
    hacer(raul, Leccion(UNA)), carpeta.sincronizar()
    assert (carpeta / "progreso.log").stat().st_ino == inodo
    marta.hacer(f"alumnos/{olga.pk}/renombrar", usuario="koala"), carpeta.sincronizar()
    antes = hoja(marta), exportado("aulas.dat")

    Grupo.objects.all().delete(), carpeta.perder_las_cuentas()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = 'aulas_tarea'")
    EstadoDeArchivo.objects.filter(pk__in=["aulas.dat", "progreso.log"]).delete()
    carpeta.sincronizar()
    marta.grupo = Grupo.objects.get()
    marta.force_login(marta.cuenta)

    assert (hoja(marta), exportado("aulas.dat")) == antes and premios(olga) == premios(raul) == []
    assert antes[0]["koala"]["tareas_a_tiempo"] == antes[0]["raul"]["tareas_tarde"] == "1"
    assert antes[0]["zoe"]["tareas_vencidas"] == "0"
    hacer(olga, Problema("2", TEMA, True))
    assert premios(olga) == [7]
    assert aceptado((carpeta / "progreso.log").read_bytes()).altas == []


def test_una_edicion_de_las_tareas_se_comprueba_y_una_marca_rota_no_rompe_nada(
    marta, olga, carpeta
):
    poner(marta, "lecciones", lecciones=[UNA, OTRA]), hacer(olga, Leccion(UNA))
    carpeta.sincronizar()
    documento = carpeta.leer("aulas.dat")
    for cambio, causa in (
        ({"objetivos": ["cocina"]}, "«cocina» no vale"),
        ({"objetivos": []}, "de 1 a"),
        ({"clase": "ruta", "objetivos": [], "meta": 8}, "7 etapas"),
        ({"vence": "9999-12-31"}, "revisa el año"),
        ({"grupo": "ninguno"}, "no está en «grupos»"),
    ):
        assert causa in rechazado(documento | {"tareas": [documento["tareas"][0] | cambio]})

    documento["tareas"][0]["objetivos"] = [UNA]
    carpeta.guardar("aulas.dat", documento), carpeta.sincronizar()
    assert como_va(olga) == [("hecha", 1)] and premios(olga) == [50]
    Logro.objects.update(datos="a mano")
    assert como_va(olga) == [("hecha", 1)]


def test_un_plazo_escrito_a_mano_va_por_la_hora_del_servidor(marta, olga, carpeta):
    poner(marta, "ruta", etapas=1), carpeta.sincronizar()
    for escrito, leido in (
        ("2026-03-06 18:00", "2026-03-06T18:00:00-05:00"),
        ("2026-03-07", "2026-03-07T23:59:00-05:00"),
        ("2026-03-08T18:00:00Z", "2026-03-08T13:00:00-05:00"),
    ):
        documento = carpeta.leer("aulas.dat")
        documento["tareas"][0]["vence"] = escrito
        carpeta.guardar("aulas.dat", documento), carpeta.sincronizar()
        assert cuadro.del_alumno(olga.pk)[0]["vence"] == leido


def test_una_linea_rota_del_progreso_cuesta_solo_esa_linea(olga, carpeta):
    hacer(olga, Leccion(UNA)), carpeta.sincronizar()
    buena = json.loads((carpeta / "progreso.log").read_text())
    nuevas = [buena | cambio for cambio in ({"cual": OTRA}, {"formato": 2}, {"quien": "0" * 20})]
    (carpeta / "progreso.log").write_text(
        '{"formato":1,"qui\n' + "\n".join(map(json.dumps, nuevas))
    )
    carpeta.sincronizar()

    assert sorted(Hecho.objects.values_list("clave", flat=True)) == sorted([UNA, OTRA])
    for causa in ("progreso.log.rechazado", "formato", "Importa antes su trainers.dat"):
        assert causa in carpeta.notas("progreso.log")


def test_la_victoria_que_cumple_una_tarea_la_paga_en_su_misma_liquidacion(simulado):
    ana = simulado.jugador(usuario="ana")
    simulado.dar(ana, "mewtwo", "dragonite", "zapdos", nivel=50)
    grupo = grupos.crear(None, "1 A")
    ana(f"unirse_grupo {grupo.codigo}"), ana("novedades"), simulado.avanzar(2)
    ana.recibidos("novedad")
    vence = timezone.now() + DIA
    meta = {"clase": "practica", "objetivos": ["facil"], "variante": "clasica"}
    gestion.poner(None, Tarea(grupo=grupo, **meta, vence=vence, premio=500))
    assert ana.evento("novedad", espera=2)["temas"] == ["cuenta"]

    (tarea,) = ana("tareas")["tareas"]
    ana(tarea["orden"]), ana("rendirse"), ana.evento("fin")
    assert ana("tareas")["tareas"] == [tarea]
    fin = {"ganador": None}
    while fin["ganador"] != "ana":
        ana(tarea["orden"]), ana("estado")
        (fin,) = jugar_hasta_el_fin(ana)
    assert fin["recompensa"]["saldo"] == ana("perfil")["monedas"] > 600
    assert ana("tareas")["tareas"][0]["estado"] == "hecha" and premios(Alumno.objects.get()) == [
        500
    ]


def test_hoy_dice_cuando_dejara_de_ser_verdad_y_la_consola_cuenta_lo_que_cambia(simulado, settings):
    ahora = timezone.now()
    settings.TIME_ZONE = f"Etc/GMT{ahora.hour - 12:+}"
    ana, grupo = simulado.jugador(usuario="ana"), grupos.crear(None, "1 A")
    ana(f"unirse_grupo {grupo.codigo}")
    for titulo, plazo in (
        ("Vieja", -9 * DIA),
        ("Pronto", timedelta(seconds=90)),
        ("Luego", 3 * DIA),
    ):
        grupo.tareas.create(titulo=titulo, clase="ruta", vence=ahora + plazo)
    lecturas = [None]

    def consola():
        lecturas.append(ana("hoy"))
        return "\n".join(map(str, pintores.cambios(*lecturas[-2:], Contexto())))

    def esperar():
        simulado.suspender(lecturas[-1]["cambia_en"])
        ana.ws = simulado.reanudar(ana).ws

    saludo = consola()
    assert "Pronto" in saludo and "Vieja" not in saludo and "problema hoy" in saludo
    assert len(ana("tareas")["tareas"]) == 3 and lecturas[-1]["cambia_en"] == 90
    problema = lecturas[-1]["problema"]["id_problema"]
    ana(f"resolver {problema} pasar"), ana("ruta empezar 1,2,3")
    assert consola() == ""
    assert (lecturas[-1]["problema"]["intentado"], lecturas[-1]["ruta"]["estado"]) == (
        True,
        "en_curso",
    )

    esperar(), grupo.tareas.filter(titulo="Luego").delete()
    dicho = consola()
    assert "Venció hoy" in dicho and "Ya no tienes la tarea Luego" in dicho
    esperar()
    dicho = consola()
    assert f"{timezone.localtime():%H:%M}" == "00:00"
    assert "otro día" in dicho and "Venció ayer" in dicho and "Ruta del día: ruta" in dicho
    assert lecturas[-1]["problema"]["id_problema"] != problema
