import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nucleo.archivos import Ilegible, interpretar, lector, volcar

DOCUMENTO = {"tipo": "básico // no es un comentario, ]", "precio": 100, "lista": [1, 2.5]}
TEXTO = json.dumps(DOCUMENTO, indent=2, ensure_ascii=False)
valores = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda hijos: st.lists(hijos, max_size=4) | st.dictionaries(st.text(), hijos, max_size=4),
    max_leaves=12,
)


def causa(contenido):
    with pytest.raises(Ilegible) as error:
        interpretar(contenido)
    return " ".join(error.value.args)


@pytest.mark.parametrize(
    "codificacion", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("salto", ["\n", "\r\n", "\r"])
def test_vale_todo_lo_que_guarda_el_bloc_de_notas(codificacion, salto):
    assert interpretar(TEXTO.replace("\n", salto).encode(codificacion)) == DOCUMENTO


@pytest.mark.parametrize(
    "texto",
    [
        f"// de ayer\n{TEXTO}",
        f"/* de\nayer */{TEXTO}",
        f"```json\n{TEXTO}\n```\n",
        TEXTO.replace("2.5", "2.5,").replace("]\n}", "], // fin\n}"),
        TEXTO.replace("\n  ", "\n\xa0\xa0"),
    ],
)
def test_se_pasan_por_alto_los_adornos_que_solo_significan_una_cosa(texto):
    assert interpretar(texto.encode()) == DOCUMENTO


def test_un_porcentaje_o_una_coma_decimal_no_necesitan_comillas():
    leido = interpretar(b'{"a": 70%, "b": 2,5, "c": [2,5], "d": 1,"e": 0,5 %}')
    assert leido == {"a": "70%", "b": "2,5", "c": [2, 5], "d": 1, "e": "0,5 %"}


def test_un_objeto_por_linea_es_una_lista():
    assert interpretar(b'{"a": 1}\n\n{"a": 2}\n') == [{"a": 1}, {"a": 2}]
    assert "Línea 3" in causa(b'{"a": 1}\n{"a": 2}\n{"a" 3}')


@pytest.mark.parametrize(
    ("contenido", "esperado"),
    [
        (b"", "vacío"),
        (b'// uno\n/* dos\ntres */{\n"a": 1\n"b": 2}', "Línea 5, columna 1: falta una coma"),
        (b'{"a": [1, 2', "cortado"),
        ("{“a”: 1}".encode(), "comillas dobles rectas"),
        (b"usuario,clave\nana,1234", "no es JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "No es un archivo de texto"),
        (
            b'{\n"a": 1,\n"b": {"a": 2},\n"a": 3}',
            "Línea 4: «a» está repetido (ya sale en la línea 2)",
        ),
        (b"[" + b"9" * 5000 + b"]", "miles de cifras"),
    ],
)
def test_un_archivo_ilegible_dice_su_causa(contenido, esperado):
    assert esperado in causa(contenido)


def test_un_error_de_sintaxis_no_cita_la_linea_que_puede_llevar_una_clave():
    assert "secreta" not in causa(b'{"clave": "secreta" "monedas": 1}')


def test_caben_64_niveles_y_ni_uno_mas():
    assert interpretar(b"[" * 64 + b"]" * 64)
    assert "64 niveles" in causa(b"[" * 65 + b"]" * 65)
    assert "64 niveles" in causa(b'{"a":' * 100_000)


def test_un_archivo_de_mas_de_256_mb_se_rechaza_sin_leerlo(tmp_path):
    ruta = tmp_path / "grande.dat"
    with ruta.open("wb") as archivo:
        archivo.truncate(256 * 1024 * 1024 + 1)
    with pytest.raises(Ilegible, match="256 MB"):
        lector.leer_acotado(ruta)


@given(valores)
def test_lo_que_se_vuelca_se_lee_igual(documento):
    archivo = {"formato": 1, "datos": documento}
    assert interpretar(volcar(archivo)) == archivo


@given(st.binary() | st.text('{}[]",:/*\\\n 1%a`').map(str.encode))
def test_cualquier_contenido_da_un_documento_o_una_causa(contenido):
    try:
        interpretar(contenido)
    except Ilegible as error:
        assert error.args and all(linea.isprintable() for linea in error.args)
