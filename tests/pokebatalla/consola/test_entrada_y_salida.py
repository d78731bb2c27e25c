import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pokebatalla.consola.pantalla import adaptar
from pokebatalla.consola.tuberia import leer_lineas

GUION = "# un guion\n\nconectar josé año\n   \n  # sangrado\nver #12\nataque ráfaga"
ORDENES = ["conectar josé año", "ver #12", "ataque ráfaga"]


def leidas(contenido, tamano):
    trozos = (contenido[n : n + tamano] for n in range(0, len(contenido), tamano))
    return list(leer_lineas(lambda: next(trozos, b"")))


@pytest.mark.parametrize("codificacion", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("fin_de_linea", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("tamano", [1, 7, 4096])
def test_un_guion_se_lee_igual_lo_guarde_quien_lo_guarde(codificacion, fin_de_linea, tamano):
    assert leidas(GUION.replace("\n", fin_de_linea).encode(codificacion), tamano) == ORDENES


def test_una_linea_entera_no_espera_a_la_siguiente():
    trozos = [b"perfil\nti"]
    assert next(leer_lineas(trozos.pop)) == "perfil"


@given(st.binary(), st.integers(1, 9))
def test_cualquier_entrada_da_las_mismas_lineas_llegue_como_llegue(contenido, tamano):
    assert leidas(contenido, tamano) == leidas(contenido, 4096)


def test_un_dibujo_conserva_su_forma_en_una_codificacion_pobre():
    assert adaptar("╭─ ¡Pokémon! ██░ ×2 ─╮", "ascii") == "+- !Pokemon! ##. x2 -+"
    assert adaptar("✓ ¡Pokémon! ██░", "cp1252") == "+ ¡Pokémon! ##."


@given(st.text(), st.sampled_from(["ascii", "cp1252", "cp850", "utf-8"]))
@example("Nidoran♀ y Nidoran♂", "ascii")
def test_todo_texto_se_puede_escribir_en_toda_codificacion(texto, codificacion):
    escrito = adaptar(texto, codificacion).encode(codificacion).decode(codificacion)
    # Only these two signs take two letters, as in `Nidoran_F`.
    dobles = 0 if codificacion == "utf-8" else texto.count("♀") + texto.count("♂")
    assert len(escrito) == len(texto) + dobles
