import pytest
from hypothesis import given
from hypothesis import strategies as st

from nucleo.mensajes.cuenta import DESCONECTAR
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from pokebatalla.consola.piezas import barra, marco, tabla

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda dentro: st.lists(dentro, max_size=3) | st.dictionaries(st.text(), dentro, max_size=3),
    max_leaves=8,
)


def test_una_orden_sin_pintor_se_lee_como_esquema():
    datos = {"gran_premio": {"listo": True}, "filas": [{"a": 1, "b": None}], "tipos": ["x", "y"]}
    assert plasmar(pintores.pintar_respuesta("futura", datos, Contexto())) == (
        "gran premio:\n  listo: sí\nfilas:\n  - a: 1; b: nada\ntipos: x, y\n"
    )


@pytest.fixture
def despedir(monkeypatch):
    """Draws a reply with a painter that fails on the name `nadie`."""
    pintores._descubrir()
    monkeypatch.setattr(pintores, "_RESPUESTAS", {})

    @pintores.pintor(DESCONECTAR)
    def pintar(datos, contexto):
        yield {"ana": "Adiós, ana"}[datos["usuario"]]

    return lambda datos: plasmar(pintores.pintar_respuesta("desconectar", datos, Contexto()))


def test_un_mensaje_con_la_forma_de_otra_version_se_lee_como_esquema(despedir):
    assert despedir({"usuario": "ana", "futuro": 1}) == "Adiós, ana\n"
    assert despedir({"apodo": "ana"}) == f"{pintores.SIN_FORMATO}\napodo: ana\n"


def test_el_error_de_un_pintor_con_un_mensaje_correcto_no_se_oculta(despedir):
    with pytest.raises(KeyError, match="nadie"):
        despedir({"usuario": "nadie"})


@given(st.dictionaries(st.text(), JSON, max_size=4))
def test_ningun_dato_llega_a_la_terminal_como_control(datos):
    texto = plasmar(pintores.pintar_respuesta("futura", datos, Contexto()))
    assert texto.replace("\n", "").isprintable()


def test_las_marcas_de_rich_son_texto():
    filas = tabla("[b]a[/b]")
    filas.add_row("[red]b[/] :smile:")
    texto = plasmar([marco("[/c]", filas, "[link=x]d")])
    for literal in ("[b]a[/b]", "[red]b[/] :smile:", "[/c]", "[link=x]d"):
        assert literal in texto


@given(st.integers(1, 999), st.integers(0, 999))
def test_solo_cero_vacia_la_barra_y_solo_el_maximo_la_llena(maximo, valor):
    dibujada = barra(valor, maximo).plain
    assert len(dibujada) == 20
    assert ("█" not in dibujada) == (valor == 0)
    assert ("░" not in dibujada) == (valor >= maximo)
