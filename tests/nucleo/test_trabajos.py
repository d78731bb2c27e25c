"""The job queue. Real workers are killed in the chaos run."""

from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError
from django.db.models import F
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from nucleo import trabajos
from nucleo.trabajos import Trabajador
from pokebatalla.lanzador.encargado import Plantilla
from tests.apoyo.cluster import esperar_a

percances = []  # What happens in the middle of each of the next runs.


class Muerte(BaseException):
    """Like a kill, it gives the worker no chance to record anything."""


def morir():
    raise Muerte


@task
def apuntar(nombre):
    if percances:
        percances.pop(0)()
    return lambda: Group.objects.create(name=f"{nombre}{Group.objects.count()}").name


def apuntes():
    return list(Group.objects.values_list("name", flat=True))


def dejar_pasar(tiempo):
    DBTaskResult.objects.update(started_at=F("started_at") - tiempo)


@pytest.fixture(autouse=True)
def _sin_percances(transactional_db):
    percances.clear()


@pytest.mark.parametrize("relevo,espera", [("uno", timedelta()), ("otro", trabajos.PLAZO)])
def test_un_trabajo_sobrevive_a_su_trabajador_y_actua_una_vez(relevo, espera):
    pedido = apuntar.enqueue("a")
    percances.append(morir)
    with pytest.raises(Muerte):
        Trabajador("uno").hacer_uno()
    assert apuntes() == [] and not Trabajador("otro").hace_falta()

    dejar_pasar(espera * 1.01)

    assert Trabajador(relevo).hacer_uno() and not Trabajador(relevo).hacer_uno()
    pedido.refresh()
    assert apuntes() == [pedido.return_value] == ["a0"]


def test_un_trabajador_que_despierta_tarde_no_escribe():
    def congelarse():
        dejar_pasar(2 * trabajos.PLAZO)
        assert Trabajador("otro").hacer_uno()

    apuntar.enqueue("a")
    percances.append(congelarse)

    Trabajador("uno").hacer_uno()

    assert apuntes() == ["a0"] and DBTaskResult.objects.successful().count() == 1


def test_un_trabajo_largo_no_se_le_quita_a_un_trabajador_vivo(monkeypatch):
    def tardar():
        dejar_pasar(2 * trabajos.PLAZO)
        esperar_a(lambda: not Trabajador("otro").hace_falta(), 20)

    monkeypatch.setattr(trabajos, "_SEGUNDOS_ENTRE_RENOVACIONES", 0.02)
    apuntar.enqueue("a")
    percances.append(tardar)

    assert Trabajador("uno").hacer_uno() and apuntes() == ["a0"]


def test_un_trabajo_que_falla_o_mata_a_sus_trabajadores_no_detiene_la_cola():
    for nombre in ("mortal", "roto", "sano"):
        apuntar.enqueue(nombre)
    percances.extend([*[morir] * trabajos.INTENTOS, lambda: 1 / 0])
    for _ in range(trabajos.INTENTOS):
        with pytest.raises(Muerte):
            Trabajador("uno").hacer_uno()

    while Trabajador("uno").hacer_uno():
        pass

    assert apuntes() == ["sano0"] and DBTaskResult.objects.failed().count() == 2


def test_una_averia_de_la_base_deja_el_trabajo_por_hacer():
    def averiarse():
        raise OperationalError

    apuntar.enqueue("a")
    percances.append(averiarse)
    with pytest.raises(OperationalError):
        Trabajador("uno").hacer_uno()

    assert Trabajador("uno").hacer_uno() and apuntes() == ["a0"]


def test_lo_que_se_encarga_a_un_trabajador_no_lo_hace_otro():
    apuntar.using(queue_name="uno").enqueue("a")

    assert not Trabajador("otro").hacer_uno() and Trabajador("uno").hacer_uno()


def test_el_turno_es_de_quien_menos_ha_gastado_en_el_ultimo_minuto(monkeypatch):
    ahora = [0.0]
    monkeypatch.setattr(trabajos, "time", SimpleNamespace(monotonic=lambda: ahora[0]))

    def hacer(*duraciones):
        for segundos in duraciones:
            percances.append(lambda segundos=segundos: ahora.append(ahora.pop() + segundos))
            assert Trabajador("uno").hacer_uno()
        return "".join(n[0] for n in Group.objects.order_by("pk").values_list("name", flat=True))

    for de in "nnnnaaabb":
        trabajos.encolar(apuntar, de, de=de)

    assert hacer(5, 1, 3, 1, 2, 9) == "nabaab"

    hace_rato = F("finished_at") - timedelta(minutes=2)
    DBTaskResult.objects.filter(args_kwargs__de="b").update(finished_at=hace_rato)
    trabajos.encolar(apuntar, "b", de="b")
    assert hacer(1, 1) == "nabaabbn"
    assert DBTaskResult.objects.filter(args_kwargs__de="b").count() == 1


def test_hay_un_trabajador_por_nucleo_si_hace_falta_y_otro_por_cada_trabajo_largo():
    plantilla, dos = Plantilla(nucleos=2), {uuid4(): "uno", uuid4(): "otro"}

    def cuantos(esperan, en_curso, **cpu):
        return plantilla.cuantos(trabajos.Carga(esperan, en_curso), cpu.get)

    assert cuantos(1, {}) == 1
    assert cuantos(30, dos, uno=50, otro=50) == cuantos(30, dos, uno=51, otro=51) == 2
    assert cuantos(30, dos, uno=59, otro=52) == 3
    assert cuantos(30, {uuid4(): "uno", uuid4(): "otro"}, uno=70, otro=70) == 2
