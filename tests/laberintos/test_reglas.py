from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from laberintos.reglas import palabras
from laberintos.reglas.juego import Jugada, Resultado, abandonar, disponibles, empezar, jugar
from laberintos.reglas.plano import Usar
from nucleo.errores import ErrorDeJuego
from tests.laberintos.generados import pequeno, plano_de


def tras(plano, *jugadas):
    estado = empezar(plano)
    for jugada in jugadas:
        jugada = Jugada("hacer", jugada) if isinstance(jugada, int) else jugada
        estado = jugar(plano, estado, jugada).estado
    return estado


def ids(plano, estado):
    return [accion.id for accion in disponibles(plano, estado, estado.habitacion)]


def test_el_decimosexto_objeto_se_rechaza_y_se_queda_donde_esta():
    plano = plano_de([[{"agarrar": "martillo"}] * 16, []])
    with pytest.raises(ErrorDeJuego, match="Ya llevas 15 objetos"):
        tras(plano, *range(1, 17))
    assert ids(plano, tras(plano, *range(1, 16))) == [16]
    assert 16 in tras(plano, *range(1, 16), Jugada("tirar", 1), 16).inventario


def test_un_uso_destruye_una_sola_unidad_y_habilita_para_siempre():
    puerta = {"usar": "Llave", "habilita": {"ir": 1}}
    plano = plano_de([[{"agarrar": "llave"}, {"agarrar": "LLAVE"}, puerta], [{"ir": 0}]])
    estado = tras(plano, 1, 2, 3, 4, 5)
    assert (estado.inventario, ids(plano, estado), estado.pasos) == ((2,), [4], 5)


def test_lo_tirado_se_queda_en_esa_habitacion_y_se_puede_volver_a_agarrar():
    plano = plano_de([[{"agarrar": "pala"}, {"ir": 1}], [{"ir": 0}], []])
    tirada = (1, 2, Jugada("tirar", 1))
    assert ids(plano, tras(plano, *tirada)) == [3, 1]
    assert ids(plano, tras(plano, *tirada, 3)) == [2]
    with pytest.raises(ErrorDeJuego, match="otra habitación"):
        tras(plano, *tirada, 3, 1)
    recogida = tras(plano, *tirada, 1)
    assert (recogida.inventario, recogida.suelo) == ((1,), ())


def test_un_uso_puede_habilitar_otro_hasta_veinte_veces():
    puerta = {"ir": 1}
    for _ in range(20):
        puerta = {"usar": "gema", "habilita": puerta}
    plano = plano_de([[*[{"agarrar": "gema"}] * 20, puerta], []])
    jugadas = [id for gema in range(1, 21) for id in (gema, 20 + gema)]
    assert tras(plano, *jugadas, 41, 42).fase == "ganada"
    with pytest.raises(ValueError, match="encadena más de 20 usos"):
        plano_de([[{"usar": "gema", "habilita": puerta}], []])


def test_salir_solo_existe_en_la_habitacion_final():
    plano = plano_de([[{"ir": 1}], []])
    assert (ids(plano, tras(plano)), ids(plano, tras(plano, 1))) == ([1], [2])
    with pytest.raises(ErrorDeJuego, match="ya está ganada"):
        abandonar(tras(plano, 1, 2))


@given(
    st.integers(0, 500),
    st.lists(
        st.builds(Jugada, st.sampled_from(["hacer"] * 4 + ["usar", "tirar"]), st.integers(0, 14)),
        min_size=20,
    ),
)
def test_ningun_objeto_se_crea_ni_se_pierde_y_nada_no_cuesta_nada(semilla, jugadas):
    plano = pequeno(semilla)
    estado = empezar(plano)
    for jugada in jugadas:
        with suppress(ErrorDeJuego):
            efecto = jugar(plano, estado, jugada)
            if efecto.resultado == Resultado.NADA:
                assert efecto.estado == estado
            else:
                assert efecto.estado.pasos == estado.pasos + 1
            estado = efecto.estado
        usos = sum(isinstance(plano.acciones[id], Usar) for id in estado.hechas)
        en_juego = {*estado.inventario, *dict(estado.suelo)}
        assert len(en_juego) == len(estado.inventario) + len(estado.suelo)
        assert len(estado.hechas) - usos == len(en_juego) + usos


NOMBRES = ["punta de pala", "Llave mística", "llave inglesa", "llave", "1", "12", "La Cocina", "🔑"]


@pytest.mark.parametrize(
    ("escrito", "elegido"),
    [
        ("pala", "punta de pala"),
        ("PUNTA_DE_PALA", "punta de pala"),
        ("mistica", "Llave mística"),
        ("llave", "llave"),
        ("la llave ing", "llave inglesa"),
        ("a la cocina", "La Cocina"),
        ("a 1", "1"),
        ("🔑", "🔑"),
        ("2", None),
        ("pa", None),
        ("¿?", None),
    ],
)
def test_basta_una_palabra_que_distinga(escrito, elegido):
    assert palabras.elegir(escrito, NOMBRES) == elegido


def test_una_palabra_que_no_distingue_no_elige_al_azar():
    with pytest.raises(ErrorDeJuego, match="llave mística o llave inglesa"):
        palabras.elegir("llave", ["llave mística", "llave inglesa", "llave inglesa"])
