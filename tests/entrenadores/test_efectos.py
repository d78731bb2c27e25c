"""A move's effects, as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrenadores import efectos
from entrenadores.fichas import CONDICIONES, ETAPAS, Efecto

_PORCENTAJES = st.integers(1, 100)
_EFECTOS = st.one_of(
    st.builds(Efecto, st.just("condicion"), st.sampled_from(CONDICIONES), st.just(0), _PORCENTAJES),
    st.builds(
        Efecto,
        st.sampled_from(["etapa_propia", "etapa_rival"]),
        st.sampled_from(ETAPAS),
        st.integers(-6, 6).filter(bool),
        _PORCENTAJES,
    ),
    st.builds(Efecto, st.sampled_from(["curar", "drenar", "retroceso"]), cantidad=_PORCENTAJES),
    st.just(Efecto("proteger")),
)


@given(st.lists(_EFECTOS, max_size=4, unique_by=lambda efecto: (efecto.clase, efecto.cual)))
def test_lo_que_se_escribe_se_lee_igual(lista):
    assert efectos.leer(efectos.escribir(lista)) == tuple(lista)


@pytest.mark.parametrize(
    ("escrito", "guardado"),
    [
        (" Parálisis  30 % ", "paralisis 30%"),
        ("SUEÑO 100%", "sueno"),
        ("defensa propio +1; velocidad rival −2 20", "defensa propia +1, velocidad rival -2 20%"),
        ("curar 50,", "curar 50%"),
        ("", ""),
    ],
)
def test_no_importan_mayusculas_tildes_ni_espacios(escrito, guardado):
    assert efectos.normalizar(escrito) == guardado


@pytest.mark.parametrize(
    ("escrito", "causa"),
    [
        ("quemadur 10%", "¿Quisiste decir quemadura?"),
        ("ataque +2", "Di de quién es"),
        ("ataque rival 2", "con su signo"),
        ("ataque rival -7", "de 1 a 6 etapas"),
        ("ataque rival -130%", "No se entiende"),
        ("veneno 0%", "entre 1 y 100"),
        ("veneno 0.3", "No se entiende"),
        ("curar", "curar 30%"),
        ("proteger 50%", "sobra"),
        ("veneno, veneno 10%", "repetido"),
        ("veneno, sueno, paralisis, quemadura, curar 1%", "hasta 4"),
    ],
)
def test_lo_que_no_se_entiende_se_rechaza_con_su_causa(escrito, causa):
    with pytest.raises(ValueError, match=causa.replace("?", r"\?")):
        efectos.leer(escrito)
