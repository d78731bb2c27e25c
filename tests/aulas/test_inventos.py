import re

import pytest

from aulas.matricula import inventos
from nucleo.nombres import plegar


@pytest.mark.parametrize(
    "nombre", ["Begoña Ibáñez", "de la Vega, Raúl", "Ana Pan Co", "Sauce Reno", "李明", "J", ""]
)
def test_un_usuario_inventado_es_corto_y_no_lleva_nada_del_nombre(nombre):
    dados = set()
    for _ in range(200):
        dados.add(inventos.usuario(nombre, lambda usuario: usuario not in dados))
    assert len(dados) == 200
    for usuario in dados:
        assert re.fullmatch("[a-z]{4,8}[2-9]{2,}", usuario)
        assert not any(parte in usuario for parte in re.findall("[a-z]{2,}", plegar(nombre)))


def test_sin_el_secreto_del_servidor_nadie_deduce_el_usuario_de_un_nombre(settings):
    def dados():
        return [inventos.usuario(nombre, bool) for nombre in ("Olga Sanz", "Iván Rey", "Eva Luz")]

    aqui = dados()
    assert dados() == aqui and all(re.fullmatch("[a-z]+[0-9]{2}", usuario) for usuario in aqui)
    settings.SECRET_KEY = "el de otro servidor"
    assert dados() != aqui
