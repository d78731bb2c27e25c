import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokebatalla.cliente import ErrorDeJuego, normalizar
from pokebatalla.cliente.direcciones import es_cercana
from pokebatalla.cliente.enlace import leer_huella


@pytest.mark.parametrize(
    ("escrita", "url"),
    [
        ("aula", "http://aula:8000"),
        (" AULA:8001 ", "http://aula:8001"),
        ("192.168.1.20", "http://192.168.1.20:8000"),
        ("HTTP://aula:8000/", "http://aula:8000"),
        ("https://aula:8443/batallas/7/", "https://aula:8443"),
        ("https://juego.example", "https://juego.example:443"),
        ("ws://aula:8000/ws/", "http://aula:8000"),
        ("::1", "http://[::1]:8000"),
        ("[::1]:9", "http://[::1]:9"),
    ],
)
def test_una_direccion_vale_como_la_gente_la_escribe(escrita, url):
    assert normalizar(escrita) == url


@pytest.mark.parametrize(
    "escrita",
    ["", "ftp://aula", "aula:0", "aula:70000", "aula:x", "mi aula", "a..b", "http://", "["],
)
def test_una_direccion_imposible_dice_como_escribirla(escrita):
    with pytest.raises(ErrorDeJuego, match="aula:8000"):
        normalizar(escrita)


@given(st.text() | st.text("htps:/[]@.a1%ñ"))
def test_todo_texto_da_una_direccion_estable_o_un_rechazo(escrita):
    try:
        url = normalizar(escrita)
    except ErrorDeJuego as error:
        assert error.codigo == "direccion_invalida"
    else:
        assert normalizar(url) == url


def test_solo_lo_que_esta_lejos_pasa_por_el_proxy():
    cerca = ["localhost", "127.0.0.1", "::1", "192.168.1.20", "aula", "profe.local"]
    assert all(es_cercana(normalizar(equipo)) for equipo in cerca)
    assert not es_cercana(normalizar("juego.example"))


def test_una_huella_vale_sin_mayusculas_ni_separadores():
    assert leer_huella("ab" * 32) == leer_huella(" ".join(["AB"] * 32)) == ":".join(["AB"] * 32)
    with pytest.raises(ErrorDeJuego, match="32 pares"):
        leer_huella("AB:CD")
