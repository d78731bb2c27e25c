"""`ñ` is a letter of its own, and an `n` stands for it where only one name fits."""

import pytest

from laberintos import edicion
from laberintos.reglas.palabras import elegir
from tests.laberintos.apoyo import celda, circo


def test_el_lazo_no_abre_el_cerrojo_del_mono(juan, ana):
    assert juan.guardar(circo()).status_code == 200
    assert ana.iniciar("La celda")["par"] == 6
    partida = ana.hacer("Agarrar moño", "Usar mono")
    assert (partida["resultado"], partida["inventario"][0]["nombre"]) == ("nada", "moño")


@pytest.mark.parametrize(
    ("escrito", "nombres", "elegido"),
    [
        ("mono", ["moño", "mono"], "mono"),
        ("MON\u0303O", ["moño", "mono"], "moño"),
        ("el mono", ["moño rojo", "mono azul"], "mono azul"),
        ("mono", ["moño", "llave"], "moño"),
        ("mono", ["monopatín", "moño"], "moño"),
        ("len", ["leña seca"], "leña seca"),
        ("moño", ["mono"], None),
    ],
)
def test_la_n_vale_por_la_ene_solo_si_nada_encaja_tal_cual(escrito, nombres, elegido):
    assert elegir(escrito, nombres) == elegido


def test_un_archivo_puede_mencionar_con_n_lo_que_solo_existe_con_ene():
    acciones = [{"usar": "LENA", "habilita": {"ir": "bano"}}, {"agarrar": "leña"}]
    salas = [{"nombre": "Celda", "acciones": acciones}, {"nombre": "Baño"}]
    datos = edicion.validar(celda(final="Bano", habitaciones=salas)).datos()
    uso = datos["habitaciones"][0]["acciones"][0]
    assert (uso, datos["final"]) == ({"usar": "leña", "habilita": {"ir": "Baño"}}, "Baño")
    assert edicion.validar(datos).datos() == datos
