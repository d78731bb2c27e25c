import gc
import sys
import weakref
from types import SimpleNamespace

import pytest

from pokebatalla.recolector import Recolector


class Ciclo:
    def __init__(self):
        self.mismo = self


@pytest.fixture
def revisar():
    """Installs a collector on a loop of its own, and gives the call that rings its timers."""
    umbrales, pendientes = gc.get_threshold(), []
    bucle = SimpleNamespace(call_later=lambda _, *llamada: pendientes.append(llamada))
    gc.collect()
    Recolector().instalar(bucle)

    def sonar():
        for _ in list(pendientes):
            funcion, *argumentos = pendientes.pop(0)
            funcion(*argumentos)

    yield sonar
    gc.unfreeze()
    gc.set_threshold(*umbrales)


def basura_vieja():
    ciclo = Ciclo()
    gc.collect()
    return weakref.ref(ciclo)


def test_el_recolector_incremental_se_deja_como_viene(monkeypatch):
    cambios = []
    monkeypatch.setattr(gc, "get_threshold", lambda: (2000, 10, 0))  # As Python 3.14.0 answers.
    monkeypatch.setattr(gc, "set_threshold", lambda *umbrales: cambios.append(umbrales))
    try:
        Recolector().instalar(SimpleNamespace(call_later=lambda *llamada: cambios.append(llamada)))
    finally:
        gc.unfreeze()
    assert cambios == []


@pytest.mark.skipif(gc.get_threshold()[2] == 0, reason="Its collector is incremental")
def test_la_basura_vieja_se_recoge_cuando_la_memoria_crece_y_no_antes(revisar):
    joven = weakref.ref(Ciclo())
    revisar()
    assert joven() is None

    basura = basura_vieja()
    for _ in range(20):  # Objects that grow old and are then freed, as a battle's do.
        lastre = [[] for _ in range(50_000)]
    del lastre
    revisar()
    assert basura() is not None

    lastre = [object() for _ in range(sys.getallocatedblocks())]
    revisar()
    assert basura() is None

    basura = basura_vieja()
    revisar()
    assert basura() is not None, f"{len(lastre)} live objects are the new normal"
