import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nucleo.texto import NoEsTexto, a_texto, lineas_de
from pokebatalla.carpeta import CATALOGO

LISTA = "Apellidos;Nombre\nMuñoz Díaz;Íñigo\nde la Cruz;María José\n"
CUENTA = '{"usuario": "toño", "clave": "argon2$argon2id$v=19$m=19456,t=2,p=1$VW1DN1V$7wIf+cL"}'
DE_EDITOR = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]
SIN_MARCA = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("codificacion", DE_EDITOR)
def test_una_lista_da_el_mismo_texto_en_cualquier_codificacion(codificacion):
    assert a_texto(LISTA.replace("\n", "\r\n").encode(codificacion)) == LISTA


@pytest.mark.parametrize("codificacion", DE_EDITOR + SIN_MARCA)
def test_un_json_da_el_mismo_texto_en_cualquier_codificacion(codificacion):
    de_serie = [ruta.read_text("utf-8") for ruta in sorted(CATALOGO.glob("*.dat"))]
    for texto in (CUENTA, CUENTA + " ", *de_serie):
        contenido = texto.encode(codificacion, "ignore")
        assert a_texto(contenido, es_json=True) == contenido.decode(codificacion)


@pytest.mark.parametrize("es_json", [True, False])
def test_una_letra_en_latin_1_no_estropea_el_resto_de_un_archivo_en_utf_8(es_json):
    for texto in ((CATALOGO / "laberintos.dat").read_text("utf-8"), '["clásico", "niño"]'):
        with pytest.raises(NoEsTexto, match="mezcla dos codificaciones"):
            a_texto(texto.encode().replace("ñ".encode(), b"\xf1", 1), es_json=es_json)


@given(st.lists(st.text(st.characters(categories=["L", "Nd"]), min_size=2, max_size=24)))
def test_unas_cuentas_exportadas_se_leen_igual_con_nombres_de_cualquier_alfabeto(usuarios):
    cuentas = [
        {"usuario": usuario, "id": id, "elo": 1000, "monedas": 100, "inventario": []}
        for id, usuario in enumerate(usuarios)
    ]
    texto = json.dumps({"formato": 1, "entrenadores": cuentas}, indent=2, ensure_ascii=False)
    assert a_texto(texto.encode(), es_json=True) == texto


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff")))
def test_una_linea_en_utf_8_nunca_se_toma_por_otra_cosa(linea):
    assert list(lineas_de([linea.encode()])) == [linea]


def test_una_linea_danada_no_cambia_como_se_leen_las_demas():
    trozos = ["año\r".encode(), b"\na\xf1o\n\x81\n", "Nidoran♂".encode()]
    assert list(lineas_de(trozos)) == ["año", "año", "\ufffd", "Nidoran♂"]
