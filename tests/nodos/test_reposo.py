"""A cluster with nobody on it writes little, and is no slower for it once someone comes."""

import pytest

from nodos.models import Nodo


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


@pytest.mark.parametrize(("llega_alguien", "segundos"), [(True, 4), (False, 6)])
def test_un_nodo_que_muere_en_reposo_se_expulsa_enseguida(simulado, llega_alguien, segundos):
    simulado.avanzar(33)
    if llega_alguien:
        simulado.jugador(0)
    simulado.detener(1)
    simulado.avanzar(segundos)
    assert [nodo.nombre for nodo in Nodo.objects.all()] == ["nodo1"]
