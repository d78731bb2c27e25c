"""What is slow or large in a move happens after its commit, and off the event loop."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import orjson
import pytest
from django.db import connection

from entrenadores import recibos
from entrenadores.models import Entrenador, Recibo
from laberintos import edicion, oraculo, solucionador
from laberintos.documento import Documento
from laberintos.models import Laberinto
from laberintos.solucionador import Solucion
from tests.laberintos.apoyo import TRAMPA, celda, circo


@pytest.fixture
def consultas(monkeypatch):
    """For each time that the solver is asked: whether a transaction or a loop was held up."""
    vistas, original = [], solucionador.ganable

    def ganable(*argumentos):
        vistas.append((connection.in_atomic_block, asyncio._get_running_loop() is not None))
        return original(*argumentos)

    monkeypatch.setattr(solucionador, "ganable", ganable)
    return vistas


def test_una_orden_consulta_al_solucionador_tras_confirmar_y_fuera_del_bucle(simulado, consultas):
    edicion.guardar(edicion.validar(circo()), "", "eva")
    ana = simulado.jugador()
    ordenes = ["jugar celda", "agarrar mono", "ir jaula", "agarrar mono", "tirar moño", "mirar"]
    respuestas = [ana(f"laberinto {orden}") for orden in ordenes]
    assert consultas == [(False, False)] * 6
    assert [respuesta["ganable"] for respuesta in respuestas] == [True] * 6
    assert [objeto["nombre"] for objeto in respuestas[-1]["inventario"]] == ["mono"]


@pytest.mark.django_db(transaction=True)
def test_una_ruta_consulta_al_solucionador_tras_confirmar(ana, consultas):
    ana.iniciar()
    assert ana.hacer(*TRAMPA)["ganable"] is False
    assert consultas == [(False, False)] * 6


def test_el_recibo_de_una_jugada_no_crece_con_el_laberinto_y_repite_su_respuesta(ana):
    salas = [
        {"nombre": f"Sala {n}", "acciones": [{"ir": f"Sala {n % 200 + 1}"}]} for n in range(1, 201)
    ]
    grande = celda(inicial="Sala 1", final="Sala 200", habitaciones=salas)
    edicion.guardar(edicion.validar(grande), "", "eva")
    ana.iniciar("La celda")
    ruta, unica = f"partidas/{{p}}/acciones/{ana.accion('Ir a Sala 2')}", {"Idempotency-Key": "k"}
    primera = ana.post(ruta, **unica)
    ana.hacer("Ir a Sala 3")
    assert ana.post(ruta, **unica) == primera
    assert len(Recibo.objects.get().respuesta) < 500 < len(orjson.dumps(primera)) / 50


def test_un_recibo_de_la_primera_version_sigue_dando_su_respuesta(ana):
    ana.iniciar()
    entera = ana.hacer("Ir a 1")
    ruta = f"partidas/{entera['id_partida']}/acciones/1"
    recibo = {"cuerpo": entera, "ruta": f"/api/{ruta}"}
    recibos.guardar(Entrenador.objects.get(username="ana").pk, "http:k", recibo)
    assert ana.post(ruta, **{"Idempotency-Key": "k"}) == entera


def test_un_laberinto_guardado_se_lee_igual_sin_validarlo(de_serie):
    for datos in Laberinto.objects.values_list("contenido", flat=True):
        validado, guardado = Documento.model_validate(datos), Documento.guardado(datos)
        assert guardado.compilar().habitaciones == validado.compilar().habitaciones


def test_con_una_busqueda_larga_en_marcha_y_otra_esperando_las_demas_no_esperan(monkeypatch):
    fin, largas = threading.Event(), []

    def resolver(plano, estado, presupuesto):
        if presupuesto == "largo":
            largas.append(fin.wait(60))
        return Solucion(None)

    monkeypatch.setattr(oraculo, "_ESPERA", 60)
    monkeypatch.setattr(oraculo, "Presupuesto", lambda segundos=None: segundos or "largo")
    monkeypatch.setattr(solucionador, "resolver", resolver)
    with ThreadPoolExecutor(4) as hilos:
        listas = as_completed([hilos.submit(oraculo.resolver, None, None) for _ in range(4)], 30)
        try:
            assert [next(listas).result(), next(listas).result()] == [Solucion(None)] * 2
        finally:
            fin.set()
    assert largas == [True, True]
