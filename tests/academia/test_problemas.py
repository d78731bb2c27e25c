"""Problems and lessons on two nodes, with a simulated clock."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.contrib.staticfiles import finders
from django.utils import timezone

from academia import posicion
from academia.dia import hoy
from academia.models import Respuesta
from academia.problemas import coleccion, progreso
from academia.problemas.temario import LECCIONES
from entrenadores import hechos, identidad
from entrenadores.models import Efectividad, Entrenador, Especie, Hecho, Movimiento
from nucleo import comandos
from nucleo.mensajes.forma import desajuste
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from tests.apoyo.archivos import aceptado, crear_entrenador, exportado, libro_cuadra, rechazado

pytestmark = pytest.mark.lento(0.4)


def hasta(simulado, dia, segundos=12 * 3600):
    simulado.suspender((hechos.principio_de(dia) - timezone.now()).total_seconds() + segundos)


def acierto(problema):
    linea = posicion.presentador(problema.estado, ()).linea(problema.estado, 0, problema.respuesta)
    return f"resolver {problema.id} {linea}"


def fallo(problema):
    return f"resolver {problema.id} pasar"


def monedas():
    assert libro_cuadra()
    return Entrenador.objects.get(username="ana").monedas


def volver(simulado, dia, segundos=12 * 3600):
    hasta(simulado, dia, segundos)
    jugador = simulado.visitante(1)
    jugador("conectar ana 1234")
    return jugador


@pytest.fixture
def ana(simulado):
    hasta(simulado, hoy() + timedelta(days=1))
    return simulado.jugador(0, "ana")


def test_el_dia_cambia_a_medianoche_en_la_zona_del_servidor(settings):
    settings.TIME_ZONE = "America/Bogota"
    with time_machine.travel(datetime(2027, 3, 2, 4, 59, tzinfo=UTC)):
        assert hoy() == date(2027, 3, 1)


def test_el_del_dia_es_el_mismo_para_todos_y_paga_30_una_vez(simulado, ana):
    de_hoy, antes = coleccion.del_dia(hoy()), monedas()
    suyo, ajeno = ana("problema"), simulado.jugador(1)("problema")
    assert suyo["id_problema"] == ajeno["id_problema"] == str(de_hoy.id)
    assert (suyo["del_dia"], suyo["premio"], suyo["intentado"]) == (True, 30, False)
    primera = ana.pedir(acierto(de_hoy), unica="a")["datos"]
    assert (primera["correcto"], primera["monedas"]) == (True, 30)
    assert primera["solucion"] == primera["jugada"] in suyo["vista"]["acciones"]
    assert primera["turnos"][-1]["rival"]["restantes"] == 0

    simulado.detener(0)
    simulado.avanzar(10)
    ana = simulado.visitante(1)
    ana("conectar ana 1234")
    assert ana.pedir(acierto(de_hoy), unica="a")["datos"] == primera
    assert ana(acierto(de_hoy))["monedas"] == 0
    assert monedas() == antes + 30
    otro = ana("problema")
    assert (otro["del_dia"], otro["premio"], otro["leccion"]) == (False, 0, None)
    assert ana(acierto(coleccion.todos()[int(otro["id_problema"])]))["monedas"] == 0
    assert ana("problema hoy")["resuelto"]


def test_un_fallo_se_refuta_y_acertar_despues_no_paga(ana):
    de_hoy, antes = coleccion.del_dia(hoy()), monedas()
    id = Entrenador.objects.get().pk
    assert ana.error(f"resolver {de_hoy.id} ataque 9") == "movimiento_desconocido"
    assert ana.error(f"resolver {de_hoy.id} bailar") == "argumentos_invalidos"
    assert not progreso.del_dia(id)["intentado"]
    mala = ana(fallo(de_hoy))
    assert (mala["correcto"], mala["monedas"]) == (False, 0)
    assert mala["turnos"][-1]["propio"]["restantes"] == 0
    assert progreso.del_dia(id) == {
        "id_problema": str(de_hoy.id),
        "intentado": True,
        "resuelto": False,
    }
    assert ana("problema hoy")["premio"] == ana("aprender")["premio"] == 0
    buena = ana(f"resolver {de_hoy.id} {mala['solucion']}")
    assert (buena["correcto"], buena["monedas"], monedas()) == (True, 0, antes)
    assert progreso.del_dia(id)["resuelto"]
    [hecho] = Hecho.objects.filter(clase=Hecho.Clase.PROBLEMA)
    assert (hecho.clave, hecho.tema, hecho.valor) == (str(de_hoy.id), de_hoy.tema, 0)


def test_una_respuesta_es_del_dia_en_que_llega_y_haberlo_visto_ayer_no_quita_el_premio(
    simulado, ana
):
    manana = hoy() + timedelta(days=1)
    de_hoy, de_manana, antes = coleccion.del_dia(hoy()), coleccion.del_dia(manana), monedas()
    assert ana(acierto(de_manana))["monedas"] == 0
    ana = volver(simulado, manana, 5)
    assert ana(acierto(de_hoy))["monedas"] == 0
    nuevo = ana("problema")
    assert (nuevo["id_problema"], nuevo["intentado"]) == (str(de_manana.id), False)
    assert ana(acierto(de_manana))["monedas"] == 30
    assert monedas() == antes + 30


def test_por_tema_salen_los_no_intentados_y_luego_los_fallados_de_otro_dia(simulado, ana):
    def del_tema():
        return [p for p in coleccion.hacia_atras(hoy()) if p.tema == "precision"]

    suyos, vistos = del_tema(), []
    for _ in suyos:
        problema = coleccion.todos()[int(ana("problema tema=Precisión")["id_problema"])]
        ana(fallo(problema) if problema is suyos[5] else acierto(problema))
        vistos.append(problema)
    assert vistos == suyos
    [tema] = [tema for tema in ana("aprender")["temas"] if tema["tema"] == "precision"]
    assert (tema["resueltos"], tema["total"]) == (len(suyos) - 1, len(suyos))
    ana = volver(simulado, hoy() + timedelta(days=1))
    assert ana("problema tema=precision")["id_problema"] == str(suyos[5].id)
    ana(fallo(suyos[5]))
    assert ana("problema tema=precision")["id_problema"] == str(del_tema()[0].id)


def test_practicar_no_ensena_los_problemas_de_los_proximos_dias(db):
    id = crear_entrenador("ana").pk
    for dia in (date(2027, 1, 1) + timedelta(days=n) for n in (0, 110, 220)):
        Respuesta.objects.all().delete()
        suyo = progreso.Progreso(id, dia)
        for tema in [None] * 40 + ["cambios"] * 10:
            suyo.anotar(suyo.siguiente(tema), correcto=False)
        proximos = {coleccion.del_dia(dia + timedelta(days=n)).id for n in range(1, 100)}
        assert len(suyo.de_hoy) == 50 and proximos.isdisjoint(suyo.de_hoy)


def test_una_leccion_termina_con_sus_tres_posiciones_y_no_cuenta_como_problemas(ana):
    uno, dos, tres = coleccion.de_la_leccion("tipos")
    assert ana("aprender 1") == ana("aprender Los tipos") == ana("aprender tipos")
    assert ana(f"problema {dos.id}")["puesto"] == 2
    ana(fallo(dos))
    assert ana(acierto(dos))["siguiente"] == str(tres.id)
    assert ana(acierto(tres))["siguiente"] == str(uno.id)
    hechos_de_clase = Hecho.objects.exclude(clase=Hecho.Clase.VISITA)
    hechos_de_clase = hechos_de_clase.order_by("pk").values_list("clase", "clave", "valor")
    empezada = (Hecho.Clase.LECCION, "tipos", 0)  # So no teacher is told that they did nothing.
    assert list(hechos_de_clase.all()) == [empezada]
    assert ana(acierto(uno))["siguiente"] is None
    assert list(hechos_de_clase.all()) == [empezada, (Hecho.Clase.LECCION, "tipos", 1)]
    lecciones = ana("aprender")["lecciones"]
    assert [leccion["resueltos"] for leccion in lecciones] == [3] + [0] * (len(LECCIONES) - 1)


def test_nada_de_lo_que_se_ve_antes_de_responder_depende_de_la_respuesta(ana, monkeypatch):
    de_hoy = coleccion.del_dia(hoy())
    lineas = ["problema", "aprender", f"resolver {de_hoy.id} ataque 9", f"resolver {de_hoy.id} x"]

    def visto():
        return [ana.pedir(linea) | {"id": 0} for linea in lineas]

    antes = visto()
    monkeypatch.setitem(vars(de_hoy), "solucion", "p")
    monkeypatch.setitem(vars(de_hoy), "lineas", [])
    assert visto() == antes
    servidos = [ruta for buscador in finders.get_finders() for ruta, _ in buscador.list([])]
    assert servidos and not [ruta for ruta in servidos if coleccion.ARCHIVO.name in ruta]


def test_lo_que_edita_un_admin_no_cambia_un_problema(ana):
    problema = coleccion.de_la_leccion("tipos")[0]
    antes = ana(f"problema {problema.id}")["vista"], ana(acierto(problema))
    Movimiento.objects.filter(poder__gt=0).update(poder=1)
    Especie.objects.update(velocidad_base=1)
    Efectividad.objects.all().delete()
    assert (ana(f"problema {problema.id}")["vista"], ana(acierto(problema))) == antes


def test_cada_respuesta_tiene_su_tipo_y_se_dibuja_y_cada_error_da_la_salida(ana):
    cambio = coleccion.de_la_leccion("cambios")[0]
    for linea in [
        "aprender",
        "aprender cambios",
        f"problema {cambio.id}",
        fallo(cambio),
        acierto(cambio),
    ]:
        orden, datos = comandos.buscar(linea)[0], ana(linea)
        assert desajuste(datos, orden.responde.tipo, exacto=True) is None
        dibujo = pintores.pintar_respuesta(orden.nombre, datos, Contexto("ana", "http://aula", 60))
        assert pintores.SIN_FORMATO not in plasmar(dibujo, 60)
    assert ana.error("problema 99999") == ana.error("resolver x pasar") == "problema_desconocido"
    assert "¿Quisiste decir prioridad?" in ana.pedir("problema tema=priorida")["mensaje"]
    assert ana.error("problema 1 tema=etapas") == ana.error("aprender 99") == "argumentos_invalidos"


def test_el_archivo_devuelve_lo_intentado_tras_un_cambio_de_nombre_y_no_paga_otra_vez(
    simulado, ana
):
    de_hoy = coleccion.del_dia(hoy())
    uno, dos, _ = coleccion.de_la_leccion("tipos")
    for linea in (acierto(de_hoy), fallo(uno), fallo(dos)):
        ana(linea)
    viejo = exportado("academia.dat")
    ana(acierto(dos))
    temario, cobradas, nuevo = ana("aprender"), monedas(), exportado("academia.dat")
    assert nuevo["problemas"][0]["dias"] == [
        {"dia": str(hoy()), "acertados": [de_hoy.id], "corregidos": [dos.id], "fallados": [uno.id]}
    ]
    aceptado(viejo)
    assert exportado("academia.dat") == nuevo
    Respuesta.objects.all().delete()
    assert ana(acierto(de_hoy))["monedas"] == 0  # The prize is on record beside the coins.
    Respuesta.objects.all().delete()
    aceptado(viejo), aceptado(nuevo)
    assert (ana("aprender"), monedas(), exportado("academia.dat")) == (temario, cobradas, nuevo)

    Respuesta.objects.all().delete()
    simulado.escribir(lambda _: identidad.renombrar(Entrenador.objects.get().pk, "anita"))
    tocaya = simulado.jugador(1, "ana")
    aceptado(nuevo)
    assert [cuenta["usuario"] for cuenta in exportado("academia.dat")["problemas"]] == ["anita"]
    assert tocaya("problema")["premio"] == 30
    nuevo["problemas"][0]["dias"][0] |= {"dia": "ayer", "fallados": [0]}
    assert all(causa in rechazado(nuevo) for causa in ("2025-03-31", "entre 1 y"))


def test_se_resuelve_y_se_cobra_aunque_dos_hilos_leyeran_el_archivo_a_la_vez(ana):
    del_dia = coleccion.del_dia(hoy())
    primero, segundo, *_ = coleccion.de_la_leccion(next(iter(LECCIONES)))
    coleccion.todos.cache_clear()  # The lists above keep the first reading's problems.
    try:
        assert ana(f"problema {del_dia.id}")["del_dia"]
        assert ana(acierto(del_dia))["monedas"] == progreso.PREMIO
        assert ana(f"problema {primero.id}")["puesto"] == 1
        assert ana(acierto(primero))["siguiente"] == str(segundo.id)
    finally:
        coleccion.sueltos.cache_clear()
        coleccion.de_la_leccion.cache_clear()
