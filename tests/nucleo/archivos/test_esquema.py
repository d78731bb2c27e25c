from typing import Annotated

import pytest

from nucleo.archivos import Entero, Esquema, Informe, Nombre, entre, interpretar


class Cosa(Esquema):
    SINONIMOS = {"precio_base": ("costo", "price")}
    nombre: Nombre = "cosa"
    precio_base: Annotated[Entero, entre(0, 10**7)] = 1


def leer(texto):
    informe = Informe()
    cosa = Cosa.validar(interpretar(texto.encode()), "cosa", informe)
    return cosa.precio_base if cosa else " ".join(informe.problemas)


@pytest.mark.parametrize(
    "clave", ["precio_base", "Precio Base", "precioBase", "PRÉCIO-BASE", "Costo"]
)
def test_un_campo_vale_en_cualquier_grafia(clave):
    assert leer(f'{{"{clave}": 7}}') == 7


@pytest.mark.parametrize(
    ("escrito", "valor"),
    [
        ('" 120 "', 120),
        ("120.0", 120),
        ('"120,0"', 120),
        ("1.2e2", 120),
        ('"１２０"', 120),
        ('"1 200"', 1200),
        ('"1.200.000"', 1_200_000),
    ],
)
def test_un_entero_vale_como_lo_escribe_la_gente(escrito, valor):
    assert leer(f'{{"precio_base": {escrito}}}') == valor


@pytest.mark.parametrize(
    ("escrito", "causa"),
    [
        ("1.000", "miles o decimales"),
        ('"1,500"', "miles o decimales"),
        ("12.5", "entero"),
        ('"10%"', "entero"),
        ("NaN", "debe ser un número"),
        ("true", "debe ser un número"),
        ("-1", "entre 0 y"),
        ("1e300", "demasiado grande"),
    ],
)
def test_un_numero_dudoso_no_se_adivina(escrito, causa):
    assert causa in leer(f'{{"precio_base": {escrito}}}')


def test_un_campo_escrito_de_dos_maneras_con_dos_valores_es_un_problema():
    assert "repetido" in leer('{"precio_base": 1, "PRECIO_BASE": 2}')
    assert "repetido" in leer('{"costo": 1, "price": 2}')
    assert leer('{"costo": 2, "price": 2}') == 2


def test_una_errata_en_un_campo_opcional_no_pasa_en_silencio():
    assert "¿Quisiste decir precio_base?" in leer('{"precio_bsae": 5}')


def test_un_campo_desconocido_sin_valor_se_ignora_aunque_se_parezca_a_otro():
    assert leer('{"precio_bsae": null}') == leer('{"nombres": ""}') == 1


def test_un_campo_desconocido_se_ignora_y_se_anota():
    informe = Informe()
    assert Cosa.validar({"nombre": "Mr. Mime", "color": 3}, "", informe).nombre == "mr_mime"
    assert list(informe.ignorados) == ["color"]


@pytest.mark.parametrize("vacio", ["null", '""', '" "'])
def test_un_campo_opcional_vacio_cuenta_como_omitido(vacio):
    assert (
        Cosa.model_validate(interpretar(f'{{"nombre": {vacio}}}'.encode())).model_fields_set
        == set()
    )
    assert leer(f'{{"precio_base": {vacio}}}') == 1
    assert leer(f'{{"costo": {vacio}, "price": 7}}') == 7
