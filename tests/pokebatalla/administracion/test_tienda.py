from random import Random

import pytest

from entrenadores.models import Especie
from sobres import tienda
from sobres.models import Sobre, TipoDeSobre

TIENDA = "sobres/tipodesobre/"


def sobre(tipo):
    return TipoDeSobre.objects.get(tipo=tipo)


def escaparate():
    return {tipo.tipo: tipo.datos() for tipo in tienda.en_venta()}


def test_un_sobre_nuevo_sale_a_la_venta(profe):
    profe.abrir(TIENDA + "add/").enviar(tipo="Edición Oro", comun="0", raro="66.5", epico="33.5")
    assert escaparate()["edicion_oro"]["probabilidades"] == {
        "comun": 0,
        "raro": 66.5,
        "epico": 33.5,
    }


@pytest.mark.parametrize(
    ("cambios", "motivo"),
    [
        ({"comun": 71}, "suman 101 y deben sumar 100"),
        ({"comun": 105, "raro": -10}, "menor o igual a 100"),
        ({"minimo": 5, "maximo": 4}, "El mínimo no puede ser mayor que el máximo"),
        ({"maximo": 6}, "menor o igual a 5"),
        ({"precio": 0}, "mayor o igual a 1"),
        ({"precio": 10**20}, "menor o igual a"),
        ({"epico": ""}, "obligatorio"),
    ],
)
def test_un_sobre_invalido_se_rechaza_en_su_ficha_y_en_la_lista(profe, cambios, motivo):
    antes = escaparate()
    assert motivo in profe.ficha(sobre("basico")).enviar(**cambios).texto
    lista = profe.abrir(TIENDA).editar_filas({"basico": cambios, "avanzado": {"precio": 1}})
    assert motivo in lista.texto
    assert escaparate() == antes


def test_una_lista_abierta_no_deshace_un_precio_cambiado_entretanto(profe):
    lista = profe.abrir(TIENDA)
    TipoDeSobre.objects.update(precio=300)
    aviso = lista.editar_filas({"basico": {"precio": 80}, "avanzado": {"minimo": 4}})
    assert "lo cambió a «300»" in aviso.texto
    aviso.editar_filas({})
    assert [(s["precio"], s["minimo"]) for s in escaparate().values()] == [(80, 3), (300, 4)]


def test_un_sobre_que_sortea_una_rareza_vacia_se_puede_retirar_pero_no_vender(profe):
    Especie.objects.filter(rareza="epico").update(rareza="raro")
    motivo = "no hay especies de esa rareza"
    assert motivo in profe.abrir(TIENDA + "add/").enviar(tipo="nuevo").texto
    lista = profe.abrir(TIENDA).editar_filas({"avanzado": {"en_venta": False}})
    assert motivo in lista.aplicar("poner_en_venta", [sobre("avanzado")]).texto
    assert motivo in lista.editar_filas({"avanzado": {"en_venta": "on"}}).texto
    assert list(escaparate()) == ["basico"]


def test_un_tipo_con_sobres_sin_abrir_se_retira_en_vez_de_eliminarse(profe):
    avanzado, lista = sobre("avanzado"), profe.abrir(TIENDA)
    Sobre.objects.create(entrenador=profe.cuenta, tipo=avanzado)
    assert "Retíralo de la tienda" in profe.eliminar(avanzado).texto
    assert "Retíralo de la tienda" in lista.aplicar("delete_selected", [avanzado]).texto
    lista.aplicar("retirar", [avanzado])
    assert list(escaparate()) == ["basico"]
    lista.aplicar("poner_en_venta", [avanzado])
    assert list(escaparate()) == ["basico", "avanzado"]
    tienda.abrir(profe.cuenta.pk, "avanzado", Random(0))
    profe.eliminar(avanzado)
    assert list(escaparate()) == ["basico"]


def test_el_sobre_de_bienvenida_ni_se_elimina_ni_cambia_de_nombre(profe):
    Sobre.objects.all().delete()
    assert "se regala" in profe.eliminar(sobre("basico")).texto
    assert "se regala" in profe.ficha(sobre("basico")).enviar(tipo="otro").texto
    assert "basico" in escaparate()


def test_un_sobre_no_puede_llamarse_ultimo(profe):
    assert "ya usa ese nombre" in profe.ficha(sobre("avanzado")).enviar(tipo="Último").texto
