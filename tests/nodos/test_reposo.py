"""A cluster with nobody on it does little, and is no slower for it once someone comes."""

import pytest

from batallas import sentencias
from nodos import presencias
from nodos.models import Nodo
from tests.apoyo.cluster import empezar


def latidos(simulado, segundos):
    """How many each node writes in that time."""
    antes = dict(Nodo.objects.values_list("pk", "latidos"))
    simulado.avanzar(segundos)
    return [nodo.latidos - antes[nodo.pk] for nodo in Nodo.objects.all()]


def test_sin_nadie_se_escribe_un_latido_cada_diez_segundos_y_con_alguien_todos(simulado):
    simulado.avanzar(2)
    assert latidos(simulado, 100) == [10, 10]
    visitante = simulado.visitante(0)
    con_el, sin_el = latidos(simulado, 20)
    assert con_el == 40 and 40 / 3 <= sin_el <= 40 / 2
    visitante.entrar("conectar ana 1234")
    assert latidos(simulado, 20) == [40, 40]
    visitante.cerrar()
    simulado.avanzar(2)
    assert latidos(simulado, 100) == [10, 10]


def contar(monkeypatch, modulo, nombre):
    veces, funcion = [], getattr(modulo, nombre)
    monkeypatch.setattr(modulo, nombre, lambda *valores: veces.append(1) or funcion(*valores))
    return veces


def test_sin_nadie_los_nodos_duermen_y_eso_no_es_una_averia(simulado, monkeypatch, caplog):
    simulado.avanzar(5)
    despertares = contar(monkeypatch, presencias, "tomar_novedades")
    tareas = contar(monkeypatch, sentencias, "alguien_espera")
    simulado.avanzar(100)
    assert (len(despertares), len(tareas)) == (2 * 50, 2 * 10)

    for pausa in (0.1, 0.7, 1.3, 1.9, 4.4):
        despertares.clear()
        visitante = simulado.visitante(0)
        assert len(despertares) >= 2  # Both nodes, and no time has passed.
        simulado.avanzar(pausa)
        visitante.cerrar()
        simulado.avanzar(3 + pausa)

    assert all(ciclo.nodo.ultima_averia < 0 for ciclo in simulado.ciclos.values())
    assert "no contesta" not in caplog.text


def test_un_nodo_dormido_al_que_redis_no_despierta_no_es_expulsado(simulado, monkeypatch):
    simulado.avanzar(32.6)
    for ciclo in simulado.ciclos.values():
        monkeypatch.setattr(ciclo.nodo.red, "_abrir", lambda lote: None)
    simulado.jugador(0)
    simulado.avanzar(10)
    assert Nodo.objects.count() == 2


def test_tras_el_reposo_un_turno_dura_lo_de_siempre(simulado):
    simulado.avanzar(33.9)
    ana, luis = simulado.pareja()
    empezar(ana, luis, tiempo_turno=2)
    ana.evento("turno")
    assert simulado.ahora == pytest.approx(35.9)


@pytest.mark.parametrize(("llega_alguien", "segundos"), [(True, 4), (False, 9)])
def test_un_nodo_que_muere_en_reposo_se_expulsa_enseguida(simulado, llega_alguien, segundos):
    simulado.avanzar(33)
    if llega_alguien:
        simulado.jugador(0)
    simulado.detener(1)
    simulado.avanzar(segundos)
    assert [nodo.nombre for nodo in Nodo.objects.all()] == ["nodo1"]
