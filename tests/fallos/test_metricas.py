"""`/metricas`, read as Prometheus reads it."""

import pytest
from filelock import FileLock
from prometheus_client.parser import text_string_to_metric_families

from nucleo.errores import ErrorDeJuego
from pokebatalla import metricas
from tests.apoyo.cluster import empezar, esperar_a, jugar_turno
from tests.fallos.banco import pedir_http

pytestmark = pytest.mark.lento(0.5)


def leer(banco):
    """Each node's samples, by name."""
    textos = [pedir_http(url, "GET", "/metricas")[1] for url in banco.urls]
    return [
        {
            muestra.name.removeprefix("pokebatalla_") + muestra.labels.get("le", ""): muestra.value
            for familia in text_string_to_metric_families(texto)
            for muestra in familia.samples
        }
        for texto in textos
    ]


def total(muestras, nombre):
    return sum(nodo[nombre] for nodo in muestras)


def test_cuentan_batallas_sockets_turnos_y_escrituras(banco):
    esperar_a(lambda: total(leer(banco), "sockets") == 0)
    antes = leer(banco)
    ana, luis = banco.pareja()
    empezar(ana, luis)
    for _ in range(2):
        jugar_turno(ana, luis)

    despues = leer(banco)

    def nuevos(nombre):
        return total(despues, nombre) - total(antes, nombre)

    assert [(nodo["sockets"], nodo["nodos"]) for nodo in despues] == [(1, 2), (1, 2)]
    assert total(despues, "batallas") == 1
    assert nuevos("turno_seconds_count") == nuevos("turno_seconds_bucket10.0") == 2
    assert nuevos("escritura_seconds_count") >= 4
    assert nuevos("turno_seconds_sum") > 0 and nuevos("escritura_seconds_sum") > 0


def test_el_atraso_de_los_archivos_crece_mientras_no_se_exportan(banco_sqlite):
    banco = banco_sqlite

    with FileLock(banco.carpeta / ".archivos.lock"):
        banco.jugador()
        esperar_a(lambda: leer(banco)[0]["atraso_de_archivos_seconds"] > 0.5)

    esperar_a(lambda: leer(banco)[0]["atraso_de_archivos_seconds"] == 0)


@pytest.mark.parametrize("cabecera", [{"X-Forwarded-For": "127.0.0.1"}, {"Host": "juego.example"}])
def test_quien_llega_por_un_proxy_no_las_ve(banco_sqlite, cabecera):
    estado, cuerpo = pedir_http(banco_sqlite.urls[0], "GET", "/metricas", cabeceras=cabecera)
    assert (estado, cuerpo["error"]) == (403, "sin_permiso")


@pytest.mark.parametrize(
    "ajustes,peticion,entra",
    [
        ({}, {}, True),
        ({}, {"client": ["192.0.2.1", 1]}, False),
        ({}, {"http_version": "1.0"}, False),
        ({"TRAS_PROXY": True}, {}, False),
        ({"TOKEN_DE_METRICAS": "s3"}, {}, False),
        ({"TOKEN_DE_METRICAS": "s3"}, {"headers": [(b"authorization", b"Bearer s")]}, False),
        ({"TOKEN_DE_METRICAS": "s3"}, {"headers": [(b"authorization", b"Bearer s3")]}, True),
        ({}, {"headers": [(b"authorization", b"Bearer ")]}, False),
    ],
)
def test_solo_entra_este_equipo_o_quien_tiene_el_token(settings, ajustes, peticion, entra):
    for nombre, valor in ajustes.items():
        setattr(settings, nombre, valor)
    local = {"client": ["::1", 1], "http_version": "1.1", "headers": [(b"host", b"[::1]:8000")]}
    try:
        metricas.exigir_permiso(local | peticion)
    except ErrorDeJuego:
        assert not entra
    else:
        assert entra
